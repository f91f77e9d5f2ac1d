#include "mapping/time_estimate.hpp"

#include <algorithm>
#include <boost/math/tools/roots.hpp>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>

#include "mapping/demand.hpp"

namespace ouro::mapping {
namespace {

double cycles_for(const Demand& demand, const Guess& guess, double handicap = 1) {
    const double links = handicap * guess.link_slowdown * demand.busiest_link;
    const double core = guess.is_one_chain ? demand.busiest_rank : demand.busiest_core;
    const double parallel = std::max(core + handicap * guess.exposed_share * demand.slowest_flow, links);
    // Nobody waits for an idle core, or in a program that is wholly serial. The square is fitted to pipelines.
    const double contended = demand.busiest_core / std::max(demand.busiest_core, links);
    const double waiting = contended * std::pow(1 - guess.serial_share, 2) * demand.waiting_for_partners;
    const double serial = demand.all_cores + waiting + handicap * demand.all_flows;
    return std::lerp(parallel, serial, guess.serial_share);
}

double serial_share_that_fits(Guess guess, const Demand& demand, double measured_cycles) {
    constexpr double unknown = 0.5;
    constexpr int bits = 20;
    // On one node nothing runs side by side, so such a run cannot tell.
    if (demand.busiest_core == demand.all_cores && demand.all_flows == 0) return unknown;
    const auto excess = [&](double share) {
        guess.serial_share = share;
        return cycles_for(demand, guess) - measured_cycles;
    };
    if (excess(0) >= 0) return 0;
    if (excess(1) <= 0) return 1;
    return boost::math::tools::bisect(excess, 0.0, 1.0, boost::math::tools::eps_tolerance<double>(bits)).first;
}

/// Takes back as much of a guess as the run refutes, and puts what is then unexplained down to serial work.
Guess fitted(Guess guess, const Demand& demand, double measured_cycles) {
    if (demand.all_flows > 0) {
        const double beside_computing = std::max(measured_cycles - demand.busiest_core, 0.0);
        guess.exposed_share = std::min(guess.exposed_share, beside_computing / demand.slowest_flow);
        guess.link_slowdown = std::min(guess.link_slowdown, measured_cycles / demand.busiest_link);
    }
    guess.serial_share = serial_share_that_fits(guess, demand, measured_cycles);
    return guess;
}

/// Looks at those with at least a tenth of the heaviest one's bytes.
template <typename Edge>
bool heavy_ones_form_a_loop(const std::vector<Edge>& edges, int ranks) {
    constexpr int heavy_within = 10;
    const auto heaviest = std::ranges::max_element(edges, {}, &Edge::bytes);
    boost::disjoint_sets_with_storage<> joined(ranks);
    for (const Edge& edge : edges) {
        if (edge.bytes < heaviest->bytes / heavy_within) continue;
        if (joined.find_set(edge.source) == joined.find_set(edge.destination)) return true;
        joined.union_set(edge.source, edge.destination);
    }
    return false;
}

}  // namespace

std::vector<Guess> guesses_about(const Profile& profile, const TrafficGraph& traffic) {
    std::vector<Guess> guesses{Guess{}};
    // Where data flows only one way, no rank waits for an answer. Where pairs form no loop, they may be a pipeline.
    if (heavy_ones_form_a_loop(profile.flows, traffic.ranks())) {
        guesses.insert(guesses.end(), {{.link_slowdown = 2}, {.exposed_share = 1}});
    }
    if (!heavy_ones_form_a_loop(traffic.pairs(), traffic.ranks())) guesses.push_back({.is_one_chain = true});
    if (const auto& timing = profile.timing) {
        const Demand demand = demand_of(profile, timing->problem, timing->mapping);
        for (Guess& guess : guesses) guess = fitted(guess, demand, timing->cycles);
    }
    return guesses;
}

std::vector<double> estimate_cycles(const Demand& demand, const std::vector<Guess>& guesses, double handicap) {
    std::vector<double> cycles(guesses.size());
    std::ranges::transform(guesses, cycles.begin(), [&](const Guess& guess) {
        return std::max(cycles_for(demand, guess, handicap), demand.busiest_core);
    });
    return cycles;
}

}  // namespace ouro::mapping
