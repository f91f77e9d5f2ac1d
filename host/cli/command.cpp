#include "cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "cli/command_line.hpp"
#include "cli/wave_arguments.hpp"
#include "formats/config_file.hpp"
#include "formats/text_file.hpp"
#include "processes/programs.hpp"
#include "support/write_failure.hpp"

namespace ouro {

std::map<std::string_view, RegisteredCommand>& registered_commands() {
    static std::map<std::string_view, RegisteredCommand> commands;
    return commands;
}

int Command::execute(const CommandInfo& info, std::span<const std::string> arguments) {
    info_ = info;
    options.heading("Options");
    options.output("--json", json_,
                   info.lends_standard_output ? "Write the result as JSON" : "Write the result as JSON; - prints it");
    options.input("--config", config_, "Read options from a TOML file; the command line overrides it");
    if (const auto help = read_command_line(info, arguments, options)) {
        OutputFile("-").write(*help);
        return 0;
    }
    if (!config_.empty()) read_config();
    options.check();
    options.check_clashes("ouro itself", own_program(), Options::Use::read);
    if (info.lends_standard_output && options.claims_standard_output()) {
        throw BadInput("standard output is the program's alone; write the result to a file");
    }
    for (const Option& option : options.all()) {
        if (const auto why = option.why_idle()) object_to_idle(option, *why);
    }
    const int exit_code = options.waves != nullptr ? run_with_waves(arguments) : run();
    options.drafts.replace_targets();
    return exit_code;
}

void Command::object_to_idle(const Option& option, const std::string& why) const {
    if (!option.is_from_file) throw BadInput(why);
    std::cerr << on_one_line(fmt::format("ouro: {}: {}", config_.string(), why)) << '\n';
}

int Command::run_with_waves(std::span<const std::string> arguments) {
    try {
        const int exit_code = run();
        const bool has_standard_output = !info_.lends_standard_output && !options.claims_standard_output();
        (has_standard_output ? std::cout : std::cerr) << options.waves->notes() << std::flush;
        return exit_code;
    } catch (const RunFailure& failure) {
        const auto rerun = options.waves->fail(failure, info_.name, arguments);
        std::cerr << options.waves->notes();
        const bool is_of_output = dynamic_cast<const WriteFailure*>(&failure) != nullptr;
        if (rerun && !is_of_output) advice_ = fmt::format("For a waveform of what led up to it:\n  {}\n", *rerun);
        throw;
    }
}

void Command::read_config() {
    const auto entries = read_config_file(config_);
    for (auto entry : entries) {
        if (!entry.table.empty() && !registered_commands().contains(entry.table)) {
            throw bad_line(config_, entry.line, fmt::format("[{}] names no command", abridged(entry.table)));
        }
        if (!entry.table.empty() && entry.table != info_.name) continue;
        std::ranges::replace(entry.key, '_', '-');
        const auto option = std::ranges::find_if(options.all(), [&](const Option& candidate) {
            return candidate.kind != Option::Kind::program && candidate.name != "--config" &&
                   same_but_for_case(candidate.key(), entry.key);
        });
        if (option == options.all().end()) {
            throw bad_line(config_, entry.line,
                           fmt::format("{} is not an option of ouro {}", in_quotes(entry.key), info_.name));
        }
        const auto is_overridden_by = [&](const Option* other) {
            const auto sets_it = [&](const ConfigEntry& later) {
                return later.table == info_.name && same_but_for_case(later.key, other->key());
            };
            return other != nullptr && ((other->given && !other->is_from_file) ||
                                        (entry.table.empty() && std::ranges::any_of(entries, sets_it)));
        };
        if ((option->given && !option->is_from_file) || is_overridden_by(options.find(option->rival))) continue;
        option->is_from_file = true;
        try {
            option->set(entry.value);
        } catch (const BadInput& error) {
            throw bad_line(config_, entry.line, error.what());
        }
    }
}

void Command::report(std::string_view summary, const Json& result) {
    if (json_) json_.write(json_result(info_.name, options.configuration(), result));
    options.drafts.replace_targets();
    if (info_.lends_standard_output) {
        std::cerr << summary;
    } else if (!options.claims_standard_output()) {
        OutputFile("-").write(summary);
    }
}

}  // namespace ouro
