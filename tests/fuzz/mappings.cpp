// Mappings, node files, and what `ouro map` reads: a table of traffic or a result of `ouro mpirun`.
#include <algorithm>
#include <cassert>
#include <cmath>

#include "formats/placement_files.hpp"
#include "formats/rank_traffic_file.hpp"
#include "harness.hpp"

namespace ouro {
namespace {

constexpr std::int64_t most_bytes = std::int64_t{1} << 50;
constexpr int ranks = 3;
constexpr mpi::NodeCapacity usual{.speed = 1, .slots = 2};
const Torus torus({2, 3});

void check(const RankTraffic& traffic) {
    assert(!traffic.work.empty() && std::ssize(traffic.work) <= mpi::max_ranks);
    for (const double work : traffic.work) assert(std::isfinite(work) && work >= 0);
    double bytes = 0;
    for (const auto& row : traffic.rows) {
        assert(std::min(row.source, row.destination) >= 0);
        assert(std::max(row.source, row.destination) < std::ssize(traffic.work));
        assert(row.bytes >= 0 && (bytes += row.bytes) <= most_bytes);
    }
    if (!traffic.run) return;
    assert(traffic.run->nodes.size() == traffic.work.size());
    assert(number(std::ranges::max(traffic.run->nodes)) < traffic.run->torus.node_count());
}

void fuzz(std::string_view input) {
    const auto file = file_holding(input);
    if (const auto capacities = accepted([&] { return read_node_file(file, torus, usual); })) {
        assert(std::ssize(*capacities) == torus.node_count());
        for (const auto& node : *capacities) assert(std::isfinite(node.speed) && node.speed > 0 && node.slots >= 0);
    }
    const std::vector capacities(torus.node_count(), usual);
    if (const auto nodes = accepted([&] { return read_mapping(file, torus, ranks, capacities); })) {
        assert(nodes->size() == ranks && number(std::ranges::max(*nodes)) < torus.node_count());
        for (const Node node : *nodes) assert(std::ranges::count(*nodes, node) <= usual.slots);
    }
    if (const auto traffic = accepted([&] { return read_rank_traffic(file, most_bytes); })) check(*traffic);
}

const Fuzzer fuzzer(fuzz);

}  // namespace
}  // namespace ouro
