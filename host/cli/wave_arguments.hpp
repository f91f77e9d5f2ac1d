#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "cli/options.hpp"
#include "nic/network_options.hpp"

namespace ouro {

class Debugger;
class TorusNetwork;

/// --wave, --wave-cycles, --wave-nodes and --follow, from the command line to the end of the run.
class WaveArguments {
public:
    WaveArguments();
    ~WaveArguments();

    /// Also makes this `options.waves`, where Instruments and Command find it.
    void declare(Options& options);

    // Before the run. Each throws BadInput.
    [[nodiscard]] std::optional<WaveOptions> resolve(const NetworkOptions& network) const;
    /// For a command that numbers its messages from 0, and knows how many there are.
    void expect_messages(std::uint64_t count) const;
    /// For traffic that stops some time after `measured` cycles. `is_created` tells if a message is by a given cycle.
    void expect_traffic(Cycle measured, const std::function<bool(std::uint64_t, Cycle)>& is_created);

    void attach(TorusNetwork& network);
    /// After a run that went well.
    void finish();
    /// After one that did not. `arguments` follow the command's name. Returns the command that dumps the last cycles
    /// of the nodes involved, unless the network was not running or this was that command.
    std::optional<std::string> fail(const std::exception& failure, std::string_view command,
                                    std::span<const std::string> arguments);
    /// For people: the journey, and where the waveform is.
    [[nodiscard]] const std::string& notes() const;

private:
    void check_files() const;

    Options* options_ = nullptr;
    OutputFile file_;
    std::string cycles_;
    std::string nodes_;
    std::optional<std::uint64_t> followed_;
    std::optional<Cycle> horizon_;
    std::unique_ptr<Debugger> debugger_;
};

}  // namespace ouro
