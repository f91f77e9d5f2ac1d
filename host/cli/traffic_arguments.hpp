#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/network_arguments.hpp"
#include "statistics/measured_run.hpp"

namespace ouro {

/// The options of `ouro run` that say what the cores send, and for how long.
class TrafficArguments {
public:
    struct Resolved {
        TrafficRun run;
        RunLength length;
    };

    TrafficArguments(Options& options, NetworkArguments& network);

    /// Reads any trace or flow table, and finds all that is wrong before a run. Only once. Throws BadInput.
    [[nodiscard]] Resolved resolve();
    /// None for a trace or a table of flows.
    [[nodiscard]] std::optional<PatternOptions> pattern() const;
    /// "uniform traffic", "messages.csv".
    [[nodiscard]] std::string description() const;

private:
    void declare_traffic();
    void declare_run_length();
    void declare_needs();

    Trace& trace();
    [[nodiscard]] Demand demand(const Torus& torus);
    void fit_multicasts(const Torus& torus);

    Options& options_;
    NetworkArguments& network_;
    PatternOptions pattern_;
    std::string hotspots_ = "0";
    int packet_flits_ = MessageMix().longest();
    std::string packet_mix_;
    SyntheticOptions synthetic_;
    std::optional<int> reply_flits_;
    ClosedLoop closed_loop_;
    std::filesystem::path flows_;
    std::filesystem::path trace_file_;
    std::optional<Trace> trace_;
    std::optional<Cycle> warmup_;
    std::optional<Cycle> cycles_;
    RunLength length_;
    std::uint64_t seed_ = 1;
};

}  // namespace ouro
