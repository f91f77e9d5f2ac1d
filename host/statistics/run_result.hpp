#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <vector>

#include "energy/energy.hpp"
#include "formats/json_result.hpp"
#include "statistics/message_statistics.hpp"

// What `ouro run` finds. docs/traffic.md defines each field, and run_result.cpp names it, once, for every file.
namespace ouro {

/// In cycles. Without values there are no figures.
struct Spread {
    std::optional<double> mean;
    std::optional<std::uint64_t> p50;
    std::optional<std::uint64_t> p99;
    std::optional<std::uint64_t> max;
};

struct Latency : Spread {
    std::optional<double> ci95;  ///< Half the width of the mean's interval.
    Bars bars;
};

struct MessageFigures {
    std::uint64_t messages = 0;
    std::optional<double> mean_hops;
    Latency latency;
    Spread network_latency;
};

struct SourceFigures {
    double offered_load = 0;
    double accepted_load = 0;
    std::optional<double> served_share;  ///< None if it offered nothing.
    std::optional<double> latency;
};

struct RunResult {
    Cycle cycles = 0;
    double offered_load = 0;
    double accepted_load = 0;
    double least_accepted_load = 0;
    std::optional<double> least_served_share;
    std::optional<std::uint64_t> least_served_source;
    bool saturated = false;
    bool converged = false;
    std::uint64_t flit_hops = 0;
    std::uint64_t buffer_writes = 0;
    Cycle window_start = 0;
    Cycle window_cycles = 0;
    std::uint64_t window_flit_hops = 0;
    std::uint64_t window_buffer_writes = 0;
    MessageFigures unicast;
    MessageFigures multicast;
    MessageFigures all;
    Latency round_trip;
    std::vector<SourceFigures> sources;  ///< By node. Not in the JSON.
    Activity activity;                   ///< In the window. In the JSON only as part of the energy.
    std::optional<Energy> energy;

    [[nodiscard]] std::optional<double> energy_per_message() const {
        return energy ? energy->per_message() : std::nullopt;
    }
    [[nodiscard]] std::optional<double> energy_per_bit() const { return energy ? energy->per_bit() : std::nullopt; }
};

Latency latency_of(const Histogram& latencies);
MessageFigures figures_of(const KindStatistics& kind);

Json as_json(const RunResult& result);
/// Throws Json::exception if a field is missing, or is of another type.
RunResult run_result_from(const Json& json);
/// The fields as the columns of a table: `unicast.latency.mean` is `unicast_latency`, and `all.messages` `messages`.
Configuration as_columns(const RunResult& result);
void write_sources(const RunResult& result, std::ostream& out);

}  // namespace ouro
