#include "cli/traffic_arguments.hpp"

#include <fmt/format.h>

#include "formats/flow_file.hpp"
#include "formats/trace_file.hpp"
#include "formats/traffic_values.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

void declare_pattern(Options& options, std::string& name) {
    std::vector<std::string_view> names;
    for (const auto& pattern : registered_patterns()) names.push_back(pattern.first);
    options.add({"--traffic", "NAME", Options::with_choices("Where unicasts go", names),
                 [&name, names](std::string_view typed) { name = names[parse_choice(typed, names)]; },
                 [&name] { return Setting(name); }});
}

void declare_destinations(Options& options, MessageMix& mix) {
    const auto parse = [&mix](std::string_view typed) {
        std::tie(mix.fewest_destinations, mix.most_destinations) = parse_count_range(typed, 1, max_nodes - 1);
    };
    const auto value = [&mix] {
        if (mix.fewest_destinations == mix.most_destinations) return Setting(std::int64_t{mix.most_destinations});
        return Setting(fmt::format("{}:{}", mix.fewest_destinations, mix.most_destinations));
    };
    options.add({"--destinations", "N", "Random destinations of a multicast, or a range such as 4:16", parse, value});
}

}  // namespace

TrafficArguments::TrafficArguments(Options& options, NetworkArguments& network) : options_(options), network_(network) {
    declare_traffic();
    declare_run_length();
    declare_needs();
    options.heading("Options");
}

void TrafficArguments::declare_traffic() {
    constexpr double longest_burst = 1'000'000;
    constexpr int most_outstanding = 4096;
    MessageMix& mix = synthetic_.mix;
    options_.heading("Traffic");
    declare_pattern(options_, pattern_.name);
    options_.real("--load", pattern_.load, 0, 1, "Flits per node per cycle, 0 to 1");
    options_.integer("--packet-flits", packet_flits_, 1, max_packet_flits, "A unicast's flits, with its header");
    options_.text("--packet-mix", packet_mix_, "MIX", "In place of that, lengths with their shares: '1:0.8 5:0.2'");
    options_.real("--burst", synthetic_.burst, 1, longest_burst, "Send in bursts, of this many packets on average");
    options_.real("--multicast-fraction", mix.multicast_fraction, 0, 1, "Share of messages that are multicasts");
    declare_destinations(options_, mix);
    options_.integer("--multicast-flits", mix.multicast_flits, 1, max_packet_flits, "A multicast's own length");
    options_.integer("--reply-flits", reply_flits_, 1, max_packet_flits, "Answer each message with so many flits");
    options_.integer("--outstanding", closed_loop_.outstanding, 1, most_outstanding,
                     "Unanswered requests at which a source pauses");
    options_.integer("--service-cycles", closed_loop_.service_cycles, 0, 1'000'000'000,
                     "From a request's arrival to its reply");
    options_.text("--hotspot", hotspots_, "LIST", "The hot nodes of hotspot traffic");
    options_.real("--hotspot-fraction", pattern_.hotspot_fraction, 0, 1, "Share of unicasts aimed at them");
    options_.integer("--local-radius", pattern_.local_radius, 1, max_nodes, "Hops that are near, in local traffic");
    options_.real("--local-fraction", pattern_.local_fraction, 0, 1, "Share of unicasts that stay so near");
    options_.input("--flows", flows_, "In place of a pattern, a CSV of source,destination,rate");
    options_.input("--trace", trace_file_,
                   "In place of random traffic, a CSV of cycle,source,destinations,bytes[,after]");
    options_.integer("--seed", seed_, 0, no_limit, "The same seed gives the same result");
}

void TrafficArguments::declare_run_length() {
    options_.heading("Length of a run");
    options_.real("--precision", length_.precision, 0.0001, 1,
                  "Go on until each mean latency is known to this share of itself");
    options_.integer("--flit-hop-limit", length_.flit_hop_limit, 1, no_limit,
                     "Give up on that once flits have crossed so many links");
    options_.real("--latency-limit", length_.latency_limit, 1, last_cycle,
                  "Give up once the mean latency is surely above this");
    options_.integer(
        "--warmup", warmup_, 0, longest_window,
        fmt::format("For a fixed window: cycles before it ({} if only --cycles is given)", Window().warmup));
    options_.integer("--cycles", cycles_, 1, longest_window,
                     fmt::format("For a fixed window: its cycles ({} if only --warmup is given)", Window().cycles));
}

/// Each part of a run that may be absent, and the options that shape only that part.
void TrafficArguments::declare_needs() {
    const auto part = [&](const Option::Need& need, std::initializer_list<std::string_view> names) {
        for (const auto name : names) options_.find(name)->needs(need);
    };
    const MessageMix& mix = synthetic_.mix;
    for (Option& option : options_.all()) {
        const bool is_ours = option.heading == "Traffic" || option.heading == "Length of a run";
        if (!is_ours || option.name == "--trace" || option.name == "--seed") continue;
        option.needs({[this] { return trace_file_.empty(); }, "with --trace"});
    }
    part({[this] { return flows_.empty(); }, "with --flows"},
         {"--traffic", "--load", "--multicast-fraction", "--destinations", "--multicast-flits", "--hotspot",
          "--hotspot-fraction", "--local-fraction", "--local-radius"});
    part({[&mix] { return mix.multicast_fraction < 1; }, "when every message is a multicast"},
         {"--traffic", "--hotspot", "--hotspot-fraction", "--local-fraction", "--local-radius"});
    part({[this] { return pattern_.name == "hotspot"; }, "without --traffic hotspot"},
         {"--hotspot", "--hotspot-fraction"});
    part({[this] { return pattern_.hotspot_fraction > 0; }, "with --hotspot-fraction 0"}, {"--hotspot"});
    part({[this] { return pattern_.name == "local"; }, "without --traffic local"},
         {"--local-fraction", "--local-radius"});
    part({[&mix] { return mix.multicast_fraction > 0; }, "without --multicast-fraction"},
         {"--destinations", "--multicast-flits"});
    part({[this] { return packet_mix_.empty(); }, "with --packet-mix"}, {"--packet-flits"});
    part({[&mix] { return mix.multicast_fraction < 1 || !mix.multicast_flits; },
          "when --multicast-flits gives every length"},
         {"--packet-flits", "--packet-mix"});
    part({[this] { return reply_flits_.has_value(); }, "without --reply-flits"}, {"--outstanding", "--service-cycles"});
    part({[this] { return !warmup_ && !cycles_; }, "with --warmup or --cycles"},
         {"--flit-hop-limit", "--latency-limit"});
    part({[this, &mix] { return !trace_file_.empty() || mix.multicast_fraction > 0; }, "without multicasts"},
         {"--plan"});
    part({[this, &mix] { return !trace_file_.empty() || mix.most_destinations > 1; },
          "with one destination, which gets a unicast"},
         {"--plan"});
    part({[this] { return trace_file_.empty() || trace().has_multicasts(); }, "on a trace without multicasts"},
         {"--plan"});
}

TrafficArguments::Resolved TrafficArguments::resolve() {
    if (!trace_file_.empty()) {
        Trace messages = std::move(trace());
        const NetworkOptions network = network_.resolve();
        if (options_.given("--plan") || network.port_model == PortModel::axis) messages.forget_plans();
        options_.waves->expect_messages(messages.size());
        return {{network, std::move(messages), seed_}};
    }
    const NetworkOptions network = network_.resolve();
    // A configuration file may have given it, without effect.
    if (!flows_.empty()) synthetic_.mix.multicast_fraction = 0;
    fit_multicasts(network.torus);
    synthetic_.mix.lengths = {{packet_flits_, 1}};
    if (!packet_mix_.empty())
        synthetic_.mix.lengths = parsed("--packet-mix", [&] { return parse_packet_mix(packet_mix_); });
    if (reply_flits_) synthetic_.closed_loop.emplace(closed_loop_).reply_flits = *reply_flits_;
    synthetic_.demand = demand(network.torus);

    length_.window = window_for_one_off_flows(synthetic_.demand);
    if (warmup_ || cycles_) {
        length_.window = {warmup_.value_or(Window().warmup), cycles_.value_or(Window().cycles)};
        // A result records both.
        warmup_ = length_.window->warmup;
        cycles_ = length_.window->cycles;
    }
    options_.waves->expect_traffic(length_.window.value_or(Window()).end(), [&](std::uint64_t message, Cycle cycle) {
        return may_be_created_by(cycle, message, network.torus, synthetic_, seed_);
    });
    return {{network, synthetic_, seed_}, length_};
}

std::optional<PatternOptions> TrafficArguments::pattern() const {
    return trace_file_.empty() && flows_.empty() ? std::optional(pattern_) : std::nullopt;
}

std::string TrafficArguments::description() const {
    if (!trace_file_.empty()) return trace_file_.filename();
    if (!flows_.empty()) return flows_.filename();
    return synthetic_.mix.multicast_fraction == 1 ? "multicast traffic" : pattern_.name + " traffic";
}

/// A recording also names the torus, unless the user has.
Trace& TrafficArguments::trace() {
    if (trace_) return *trace_;
    const Torus torus = network_.torus();
    if (network_.is_shape_given()) return trace_.emplace(read_trace(trace_file_, torus));
    auto recording = read_trace_on_its_torus(trace_file_, torus);
    network_.use_torus_unless_given(recording.torus);
    return trace_.emplace(std::move(recording.trace));
}

Demand TrafficArguments::demand(const Torus& torus) {
    if (!flows_.empty()) return flow_demand(torus, read_flows(flows_, torus));
    pattern_.hotspots = parsed("--hotspot", [&] { return parse_nodes(hotspots_, torus); });
    return pattern_demand(torus, pattern_);
}

void TrafficArguments::fit_multicasts(const Torus& torus) {
    MessageMix& mix = synthetic_.mix;
    const int others = torus.node_count() - 1;
    if (mix.multicast_fraction == 0 || mix.most_destinations <= others) return;
    if (others == 0) throw BadInput("--multicast-fraction: a multicast needs more than one node");
    if (options_.given("--destinations")) {
        throw BadInput(fmt::format("--destinations: {} is too many; a node of {} has {}", mix.most_destinations,
                                   torus.name(), counted(others, "other")));
    }
    mix.fewest_destinations = mix.most_destinations = others;
}

}  // namespace ouro
