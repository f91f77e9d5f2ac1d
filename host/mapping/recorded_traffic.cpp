#include "mapping/recorded_traffic.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

namespace ouro::mapping {

double units_per_byte(const RankTraffic& traffic) {
    constexpr double most_exact_sum = 1e15;
    constexpr double most_units = 1e300;
    constexpr double rounding = 1e-15;
    double sum = 0;
    for (const auto& row : traffic.rows) sum += row.bytes;
    double units = 1;
    const auto is_whole = [&](double value) { return std::abs(value - std::round(value)) <= rounding * value; };
    for (const auto& row : traffic.rows) {
        while (!is_whole(row.bytes * units) && 10 * units * sum <= most_exact_sum && units < most_units) units *= 10;
    }
    return units;
}

Problem problem_of(const RankTraffic& traffic, const Torus& torus, std::vector<mpi::NodeCapacity> capacities) {
    const double units = units_per_byte(traffic);
    std::vector<Exchange> exchanges;
    exchanges.reserve(traffic.rows.size());
    for (const auto& row : traffic.rows) {
        exchanges.push_back({row.source, row.destination, std::llround(row.bytes * units)});
    }
    return {{static_cast<int>(traffic.work.size()), std::move(exchanges)}, traffic.work, torus, std::move(capacities)};
}

Profile profile_of(const RankTraffic& traffic, const RankTraffic::Run& run, const Problem& problem) {
    constexpr double bytes_copied_in_a_block = 16;
    Profile profile{.flit_bytes = static_cast<double>(run.flit_bits) / CHAR_BIT,
                    .cycles_per_flit = run.fabric.cycles_per_flit(),
                    .cycles_per_hop = static_cast<double>(run.fabric.cycles_per_hop()),
                    .copy_cycles_per_byte = run.cycles_per_block / bytes_copied_in_a_block,
                    .has_one_port = run.has_one_port};
    for (const auto& row : traffic.rows)
        profile.flows.push_back({row.source, row.destination, row.messages, row.bytes});
    if (run.node_file.empty() || run.torus == problem.torus) {
        auto nodes =
            run.node_file.empty() ? std::vector<mpi::NodeCapacity>(run.torus.node_count()) : problem.capacities;
        profile.timing = {run.cycles, {{problem.ranks(), {}}, problem.work, run.torus, std::move(nodes)}, run.nodes};
    }
    return profile;
}

}  // namespace ouro::mapping
