#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "cli/options.hpp"
#include "formats/json_result.hpp"

namespace ouro {

struct CommandInfo {
    std::string_view name;
    std::string_view summary;
    std::string_view examples;  ///< A command on each line.
    /// Standard output belongs to a program that it runs: no output may go there, and the summary goes to stderr.
    bool lends_standard_output = false;
};

/// A command of `ouro`. Its constructor declares its options; all have --json and --config.
class Command {
public:
    Command() = default;
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;
    virtual ~Command() = default;

    /// Reads and checks the options, then runs. Returns the exit code, or throws BadInput or RunFailure.
    int execute(const CommandInfo& info, std::span<const std::string> arguments);
    /// What to print under the complaint, once `execute` has thrown.
    [[nodiscard]] const std::string& advice() const { return advice_; }

protected:
    /// Called once each option is known to be in range, and each output to be writable.
    virtual int run() = 0;

    /// Writes `result` if --json asks for it, puts all outputs in their places at once, and prints `summary` unless an
    /// output has taken its place.
    void report(std::string_view summary, const Json& result);
    /// Throws BadInput for an option that has no effect, unless a configuration file gave it: that serves many runs.
    void object_to_idle(const Option& option, const std::string& why) const;

    Options options;

private:
    void read_config();
    /// `run`, and then what the wave options have to say of it.
    int run_with_waves(std::span<const std::string> arguments);

    CommandInfo info_;
    std::string advice_;
    OutputFile json_;
    std::filesystem::path config_;
};

struct RegisteredCommand {
    CommandInfo info;
    std::function<std::unique_ptr<Command>()> make;
};

std::map<std::string_view, RegisteredCommand>& registered_commands();

/// A constant of this type in a command's file adds the command to `ouro`.
template <typename SomeCommand>
struct Registration {
    explicit Registration(const CommandInfo& info) {
        registered_commands()[info.name] = {info, [] { return std::make_unique<SomeCommand>(); }};
    }
};

}  // namespace ouro
