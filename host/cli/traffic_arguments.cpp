#include "cli/traffic_arguments.hpp"

#include <fmt/format.h>

#include "cli/wave_arguments.hpp"
#include "formats/flow_file.hpp"
#include "formats/trace_file.hpp"
#include "support/text.hpp"

namespace ouro {

TrafficArguments::TrafficArguments(Options& options) : options_(options) {
    constexpr std::int64_t longest_phase = 1'000'000'000'000;
    constexpr double longest_burst = 1'000'000;
    options.heading("Traffic");
    options.choice("--traffic", pattern_.pattern, pattern_names, "Where unicasts go");
    options.real("--load", pattern_.load, 0, 1, "Flits per node per cycle, 0 to 1");
    options.integer("--packet-flits", synthetic_.packet_flits, 1, max_packet_flits,
                    "A unicast's flits, with its header");
    options.real("--burst", synthetic_.burst, 1, longest_burst, "Send in bursts, of this many packets on average");
    options.real("--multicast-fraction", synthetic_.multicast_fraction, 0, 1, "Share of messages that are multicasts");
    options.integer("--destinations", synthetic_.destinations, 1, max_nodes - 1, "Random destinations of a multicast");
    options.text("--hotspot", hotspots_, "LIST", "The hot nodes of hotspot traffic");
    options.real("--hotspot-fraction", pattern_.hotspot_fraction, 0, 1, "Share of unicasts aimed at them");
    options.integer("--local-radius", pattern_.local_radius, 1, max_nodes, "Hops that are near, in local traffic");
    options.real("--local-fraction", pattern_.local_fraction, 0, 1, "Share of unicasts that stay so near");
    options.input("--flows", flows_, "In place of a pattern, a CSV of source,destination,rate");
    options.input("--trace", trace_, "In place of random traffic, a CSV of cycle,source,destinations,bytes[,after]");
    options.integer("--warmup", window_.warmup, 0, longest_phase, "Cycles before the measured ones");
    options.integer("--cycles", window_.cycles, 1, longest_phase, "Cycles to measure");
    options.integer("--seed", seed_, 0, no_limit, "The same seed gives the same result");
    options.heading("Options");
}

TrafficRun TrafficArguments::resolve(const NetworkOptions& network) {
    refuse_idle_options();
    if (!trace_.empty()) {
        Trace trace = read_trace(trace_, network.torus);
        options_.waves->expect_messages(trace.size());
        return {network, std::move(trace), {0, last_cycle + 1}, seed_};
    }
    fit_multicasts(network.torus);
    synthetic_.demand = demand(network.torus);
    options_.waves->expect_traffic(window_.end(), [&](std::uint64_t message, Cycle cycle) {
        return is_created_by(cycle, message, network.torus, synthetic_, seed_);
    });
    return {network, synthetic_, window_, seed_};
}

std::string TrafficArguments::description() const {
    if (!trace_.empty()) return trace_.filename();
    if (!flows_.empty()) return flows_.filename();
    return fmt::format("{} traffic", name_of(pattern_.pattern));
}

void TrafficArguments::refuse_idle_options() const {
    if (!trace_.empty())
        options_.refuse({"--flows", "--packet-flits", "--burst", "--warmup", "--cycles"}, "with --trace");
    if (!trace_.empty() || !flows_.empty()) {
        options_.refuse({"--traffic", "--load", "--multicast-fraction", "--destinations", "--hotspot",
                         "--hotspot-fraction", "--local-fraction", "--local-radius"},
                        trace_.empty() ? "with --flows" : "with --trace");
    }
    if (pattern_.pattern != Pattern::hotspot) {
        options_.refuse({"--hotspot", "--hotspot-fraction"}, "without --traffic hotspot");
    }
    if (pattern_.pattern != Pattern::local) {
        options_.refuse({"--local-fraction", "--local-radius"}, "without --traffic local");
    }
    if (!options_.given("--multicast-fraction")) options_.refuse({"--destinations"}, "without --multicast-fraction");
}

std::unique_ptr<Demand> TrafficArguments::demand(const Torus& torus) const {
    if (!flows_.empty()) return flow_demand(torus, read_flows(flows_, torus));
    auto pattern = pattern_;
    pattern.hotspots = parsed("--hotspot", [&] { return parse_nodes(hotspots_, torus); });
    return pattern_demand(torus, pattern);
}

void TrafficArguments::fit_multicasts(const Torus& torus) {
    const int others = torus.node_count() - 1;
    if (synthetic_.multicast_fraction == 0 || synthetic_.destinations <= others) return;
    if (others == 0) throw BadInput("--multicast-fraction: a multicast needs more than one node");
    if (options_.given("--destinations")) {
        throw BadInput(fmt::format("--destinations: {} is too many; a node of {} has {}", synthetic_.destinations,
                                   torus.name(), counted(others, "other")));
    }
    synthetic_.destinations = others;
}

}  // namespace ouro
