// The only file that sees CLI11, which is slow to compile.
#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "support/errors.hpp"

namespace ouro {
namespace {

/// CLI11 has no place for a name like "-np".
bool is_long_with_one_dash(std::string_view name) {
    return name.size() > 2 && name[0] == '-' && name[1] != '-';
}

struct ShowDefault {
    std::string operator()(std::monostate /*none*/) const { return {}; }
    std::string operator()(bool /*flag*/) const { return {}; }
    std::string operator()(const std::vector<std::string>& /*words*/) const { return {}; }
    std::string operator()(const auto& value) const { return fmt::format(" (default {})", value); }
};

CLI::Option* declare(CLI::App& app, const Option& option) {
    auto names = option.name;
    for (const auto& alias : option.aliases) {
        if (!is_long_with_one_dash(alias)) names += "," + alias;
    }
    const std::string help =
        option.help + (option.required ? " (required)" : std::visit(ShowDefault(), option.value()));
    auto* declared =
        option.kind == Option::Kind::flag ? app.add_flag(names, help) : app.add_option(names, CLI::callback_t(), help);
    return declared->type_name(option.placeholder)->group(option.heading)->take_last();
}

std::string footer(const CommandInfo& command, const Option* program) {
    std::string text;
    if (program != nullptr) text = fmt::format("After the options: {}\n\n", program->help);
    text += "Examples:";
    for (const auto& example : CLI::detail::split(std::string(command.examples), '\n')) text += "\n  " + example;
    return text;
}

}  // namespace

std::optional<std::string> read_command_line(const CommandInfo& command, std::span<const std::string> arguments,
                                             Options& options) {
    CLI::App app(std::string(command.summary), fmt::format("ouro {}", command.name));
    Option* program = options.find("program");
    app.allow_extras()->prefix_command(program != nullptr)->footer(footer(command, program));
    if (program != nullptr) app.get_formatter()->label("OPTIONS", "OPTIONS] PROGRAM [ARGUMENTS");

    std::vector<std::pair<Option*, CLI::Option*>> declared;
    for (auto& option : options.all()) {
        if (&option != program) declared.emplace_back(&option, declare(app, option));
    }
    std::vector<std::string> backwards(arguments.rbegin(), arguments.rend());
    for (auto& word : backwards) {
        if (is_long_with_one_dash(word) && options.find(word) != nullptr) word = options.find(word)->name;
    }
    try {
        app.parse(backwards);
    } catch (const CLI::CallForHelp&) {
        return app.help();
    } catch (const CLI::ParseError& error) {
        throw BadInput(fmt::format("{}; see ouro {} --help", error.what(), command.name));
    }

    if (app.remaining_size() > 0) {
        const auto first = app.remaining().front();
        if (program == nullptr || (first.starts_with('-') && first != "--")) {
            throw BadInput(
                fmt::format("{} is not an option of this command; see ouro {} --help", in_quotes(first), command.name));
        }
        for (const auto& word : arguments.last(app.remaining_size())) program->set(word);
    }
    for (const auto& [option, found] : declared) {
        if (!found->empty()) option->set(found->results().back());
    }
    return std::nullopt;
}

}  // namespace ouro
