#include "cli/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "support/errors.hpp"

namespace ouro {
namespace {

Setting text_or_none(const std::string& text) {
    return text.empty() ? Setting() : Setting(text);
}

std::string_view not_empty(std::string_view text) {
    if (text.empty()) throw BadInput("the value is empty");
    return text;
}

std::string no_effect(std::string_view name, std::string_view when) {
    return fmt::format("{} has no effect {}", name, when);
}

/// The file that an option names, if it does.
std::optional<std::filesystem::path> file_of(const Option& option) {
    if (option.kind == Option::Kind::value) return std::nullopt;
    const auto value = option.value();
    if (const auto* name = std::get_if<std::string>(&value)) return *name;
    const auto* words = std::get_if<std::vector<std::string>>(&value);
    if (words != nullptr && !words->empty()) return words->front();
    return std::nullopt;
}

bool is_inside(const std::filesystem::path& file, const std::filesystem::path& folder) {
    return is_within(file, folder) && !is_within(folder, file);
}

}  // namespace

Option& Option::alias(std::string other_name) {
    aliases.push_back(std::move(other_name));
    return *this;
}

Option& Option::require() {
    required = true;
    return *this;
}

Option& Option::needs(const Need& need) {
    all_needs.push_back(need);
    return *this;
}

std::optional<std::string> Option::why_idle() const {
    for (const Need& need : all_needs) {
        if (given && !need.is_met()) return no_effect(name, need.otherwise);
    }
    return std::nullopt;
}

void Option::set(std::string_view text) {
    parsed(name, [&] { parse(text); });
    given = true;
}

Option& Options::real(std::string name, double& variable, double least, double most, std::string help) {
    return add({std::move(name), "X", std::move(help),
                [&variable, least, most](std::string_view typed) { variable = parse_real(typed, least, most); },
                [&variable] { return Setting(variable); }});
}

Option& Options::real(std::string name, std::optional<double>& variable, double least, double most, std::string help) {
    return add({std::move(name), "X", std::move(help),
                [&variable, least, most](std::string_view typed) { variable = parse_real(typed, least, most); },
                [&variable] { return variable ? Setting(*variable) : Setting(); }});
}

Option& Options::flag(std::string name, bool& variable, std::string help) {
    static constexpr std::array<std::string_view, 2> truths{"false", "true"};
    return add({std::move(name), "", std::move(help),
                [&variable](std::string_view typed) { variable = parse_choice(typed, truths) == 1; },
                [&variable] { return Setting(variable); }, Option::Kind::flag});
}

Option& Options::text(std::string name, std::string& variable, std::string placeholder, std::string help) {
    return add({std::move(name), std::move(placeholder), std::move(help),
                [&variable](std::string_view typed) { variable = not_empty(typed); },
                [&variable] { return text_or_none(variable); }});
}

Option& Options::input(std::string name, std::filesystem::path& variable, std::string help) {
    return add({std::move(name), "FILE", std::move(help),
                [&variable](std::string_view typed) { variable = not_empty(typed); },
                [&variable] { return text_or_none(variable); }, Option::Kind::input});
}

Option& Options::output(std::string name, OutputFile& variable, std::string help) {
    return add({std::move(name), "FILE", std::move(help),
                [this, &variable](std::string_view typed) {
                    if (typed.starts_with("--")) throw BadInput(fmt::format("expected a file, not {}", typed));
                    variable = OutputFile(not_empty(typed), &drafts);
                },
                [&variable] { return text_or_none(variable.path()); }, Option::Kind::output});
}

Option& Options::program(std::vector<std::string>& words, std::string help) {
    return add({"program", "", std::move(help), [&words](std::string_view word) { words.emplace_back(word); },
                [&words] { return Setting(words); }, Option::Kind::program});
}

Option& Options::add(Option option) {
    option.heading = heading_;
    return options_.emplace_back(std::move(option));
}

Option* Options::find(std::string_view name) {
    const auto found = std::ranges::find_if(options_, [&](const Option& option) {
        return option.name == name || std::ranges::count(option.aliases, name) > 0;
    });
    return found == options_.end() ? nullptr : &*found;
}

bool Options::given(std::string_view name) const {
    const auto found = std::ranges::find(options_, name, &Option::name);
    if (found == options_.end()) throw std::logic_error(fmt::format("{} was never declared", name));
    return found->given;
}

void Options::refuse(std::initializer_list<std::string_view> names, std::string_view when) const {
    for (const auto name : names) {
        if (given(name)) throw BadInput(no_effect(name, when));
    }
}

void Options::check() const {
    for (const auto& option : options_) {
        if (option.required && !option.given) {
            throw BadInput(fmt::format("{} is missing ({})", option.name, option.help));
        }
        const auto path = file_of(option);
        if (option.kind == Option::Kind::output && path) check_output(option, *path);
    }
}

void Options::check_output(const Option& option, const std::filesystem::path& path) const {
    std::error_code ignored;
    const bool awaits_its_folder = output_folder != nullptr && !std::filesystem::exists(*output_folder, ignored) &&
                                   is_within(path, *output_folder) && is_within(*output_folder, path.parent_path());
    if (!awaits_its_folder) parsed(option.name, [&] { OutputFile(path).check(); });
    check_clashes(option.name, path, Use::replaced);
}

void Options::check_clashes(std::string_view name, const std::filesystem::path& place, Use use) const {
    for (const Option& option : options_) {
        const auto file = file_of(option);
        if (!file || option.name == name) continue;
        const bool clashes = use == Use::replaced
                                 ? OutputFile(place).overwrites(*file) || is_inside(*file, place)
                                 : option.kind == Option::Kind::output && OutputFile(*file).overwrites(place);
        if (!clashes) continue;
        throw BadInput(fmt::format("{} and {} both name {}", name, option.name,
                                   OutputFile(place).is_standard_output() ? "standard output" : place.string()));
    }
}

bool Options::claims_standard_output() const {
    return std::ranges::any_of(options_, [](const Option& option) {
        return option.kind == Option::Kind::output && option.given && OutputFile(*file_of(option)).is_standard_output();
    });
}

Configuration Options::configuration() const {
    Configuration configuration;
    for (const auto& option : options_) {
        if (option.kind == Option::Kind::output || option.incidental || option.name == "--config") continue;
        configuration.emplace_back(option.key(), option.value());
    }
    return configuration;
}

std::string Options::with_choices(std::string help, std::span<const std::string_view> names) {
    return help.append(fmt::format(": {}", fmt::join(names, ", ")));
}

}  // namespace ouro
