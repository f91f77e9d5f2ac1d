#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "cli/options.hpp"
#include "simulation/traffic_run.hpp"

namespace ouro {

/// The options of `ouro run` that say what the cores send.
class TrafficArguments {
public:
    explicit TrafficArguments(Options& options);

    /// Reads any trace or flow table, and finds all that is wrong before a run. Throws BadInput.
    [[nodiscard]] TrafficRun resolve(const NetworkOptions& network);
    /// "uniform traffic", "messages.csv".
    [[nodiscard]] std::string description() const;

private:
    void refuse_idle_options() const;
    [[nodiscard]] std::unique_ptr<Demand> demand(const Torus& torus) const;
    void fit_multicasts(const Torus& torus);

    const Options& options_;
    PatternOptions pattern_;
    std::string hotspots_ = "0";
    SyntheticOptions synthetic_;
    Window window_;
    std::filesystem::path flows_;
    std::filesystem::path trace_;
    std::uint64_t seed_ = 1;
};

}  // namespace ouro
