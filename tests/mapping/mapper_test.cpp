#include "mapping/mapper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <set>
#include <sstream>

#include "commands/sandbox.hpp"
#include "mapping/graphs.hpp"
#include "mapping/rank_grid.hpp"
#include "mapping/relief.hpp"

namespace ouro::test {
namespace {

using mapping::map_ranks;
using mapping::Mapping;
using mapping::Problem;

constexpr double little_effort = 0.05;

/// Counted here, without the mapper's table.
std::int64_t hop_bytes_of(const Problem& problem, const Mapping& nodes) {
    std::int64_t sum = 0;
    for (const auto& pair : problem.traffic.pairs()) {
        sum += pair.bytes * problem.torus.distance(nodes[pair.source], nodes[pair.destination]);
    }
    return sum;
}

bool keeps_to_slots(const Problem& problem, const Mapping& nodes) {
    auto free = problem.capacities;
    return std::ssize(nodes) == problem.ranks() &&
           std::ranges::all_of(nodes, [&](Node node) { return --free.at(number(node)).slots >= 0; });
}

Mapping checked_mapping(const Problem& problem, const mapping::MapperOptions& options) {
    const auto result = map_ranks(problem, options);
    BOOST_REQUIRE(keeps_to_slots(problem, result.mapping));
    BOOST_TEST(result.hop_bytes == hop_bytes_of(problem, result.mapping));
    return result.mapping;
}

std::int64_t hop_bytes_reached(const Problem& problem, double effort = little_effort) {
    return hop_bytes_of(problem, checked_mapping(problem, {.effort = effort}));
}

Mapping mapped_by_scotch_gmap(const Sandbox& sandbox, const Problem& problem) {
    std::string graph = fmt::format("0\n{} {}\n0 010\n", problem.ranks(), 2 * problem.traffic.pairs().size());
    for (int rank = 0; rank < problem.ranks(); ++rank) {
        graph += std::to_string(problem.traffic.partners(rank).size());
        for (const auto& partner : problem.traffic.partners(rank)) {
            graph += fmt::format(" {} {}", partner.bytes, partner.rank);
        }
        graph += '\n';
    }
    sandbox.write("graph", graph);
    sandbox.write("target",
                  fmt::format("torus{}D {}\n", problem.torus.dimensions(), fmt::join(problem.torus.sides(), " ")));
    const auto outcome = sandbox.shell("scotch_gmap -Cd -b0 -cbq graph target");
    BOOST_REQUIRE(outcome.exit_code == 0);
    std::istringstream rows(outcome.out.substr(outcome.out.find('\n')));
    Mapping nodes(problem.ranks());
    for (int rank = 0, node = 0; rows >> rank >> node;) nodes.at(rank) = problem.torus.node(node);
    return nodes;
}

Problem random_problem(Random& random) {
    std::vector<int> sides(1 + random.below(3));
    for (int& side : sides) side = 1 + random.below(5);
    const Torus torus(sides);
    std::vector<mpi::NodeCapacity> capacities{{1, 1}};
    int slots = 1;
    while (std::ssize(capacities) < torus.node_count()) {
        capacities.push_back({0.25 * (1 + random.below(8)), random.below(4)});
        slots += capacities.back().slots;
    }
    const int ranks = random.chance(0.5) ? slots : 1 + random.below(slots);
    Exchanges exchanges(random.below(4 * ranks));
    for (auto& exchange : exchanges) {
        exchange = {random.below(ranks), random.below(ranks), std::int64_t{random.below(9)} << random.below(40)};
    }
    std::vector<double> work(ranks, 1);
    for (int rank = 1; rank < ranks; ++rank) work[rank] = random.below(100);
    return {{ranks, exchanges}, work, torus, capacities};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(mapper)

BOOST_AUTO_TEST_CASE(shuffled_stencils_and_a_hypercube_get_their_best_known_hops) {
    struct Case {
        std::vector<int> sides;
        bool periodic;
        int torus_side;
        int best_known;
    };
    for (const Case& known : {Case{{8, 8}, true, 8, 128}, Case{{16, 16}, false, 16, 480}, Case{{16, 16}, true, 16, 512},
                              Case{{4, 4, 4}, false, 8, 192}, Case{{2, 2, 2, 2, 2, 2}, false, 8, 320}}) {
        const Torus torus({known.torus_side, known.torus_side});
        for (int shuffle = 0; shuffle < 3; ++shuffle) {
            const auto exchanges = shuffled(stencil(known.sides, known.periodic), torus.node_count(), shuffle);
            BOOST_TEST(hop_bytes_reached(on_equal_nodes(torus.node_count(), exchanges, torus)) <= known.best_known);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_grid_is_found_beneath_the_light_traffic_of_a_gather) {
    auto exchanges = stencil({3, 5, 7}, true, 1000);
    for (int rank = 1; rank < 105; ++rank) exchanges.push_back({rank, 0, 8});
    const auto grid = mapping::find_grid({105, shuffled(exchanges, 105, 1)});
    BOOST_REQUIRE(grid);
    std::multiset<int> lengths;
    for (const auto& axis : grid->axes) lengths.insert(axis.length);
    BOOST_TEST((lengths == std::multiset{3, 5, 7}));
    BOOST_TEST(!mapping::find_grid({105, scattered_mesh(105, 1)}));
}

BOOST_AUTO_TEST_CASE(a_pipeline_of_prime_length_takes_one_hop_a_stage) {
    BOOST_TEST(hop_bytes_reached(on_equal_nodes(61, shuffled(stencil({61}, false), 61, 1), Torus({8, 8}))) == 60);
}

BOOST_AUTO_TEST_CASE(four_ranks_a_node_share_a_square_of_the_stencil) {
    const auto exchanges = shuffled(stencil({16, 16}, true), 256, 1);
    BOOST_TEST(hop_bytes_reached(on_equal_nodes(256, exchanges, Torus({8, 8}), 4)) == 256);
}

BOOST_AUTO_TEST_CASE(a_stencil_with_diagonals_is_laid_out_flat) {
    auto exchanges = stencil({12, 12}, true);
    for (int rank = 0; rank < 144; ++rank) {
        for (const int right : {1, 11}) exchanges.push_back({rank, (rank + right) % 12 + (rank / 12 + 1) % 12 * 12, 1});
    }
    BOOST_TEST(hop_bytes_reached(on_equal_nodes(144, shuffled(exchanges, 144, 1), Torus({12, 12}))) <= 144 * (2 + 4));
}

BOOST_FIXTURE_TEST_CASE(irregular_meshes_get_fewer_hop_bytes_than_from_scotch_gmap, Sandbox) {
    for (const auto& [torus, slots] : {std::pair(Torus({8, 8}), 1), {Torus({5, 7}), 4}, {Torus({4, 4, 4}), 1}}) {
        const int ranks = torus.node_count() * slots;
        const auto problem = on_equal_nodes(ranks, scattered_mesh(ranks, 7), torus, slots);
        const std::int64_t scotch = hop_bytes_of(problem, mapped_by_scotch_gmap(*this, problem));
        BOOST_TEST(scotch < hop_bytes_of(problem, problem.rank_order()));
        BOOST_TEST(hop_bytes_reached(problem, 0.2) < scotch);
    }
}

BOOST_AUTO_TEST_CASE(the_seed_alone_decides_the_mapping) {
    const auto problem = on_equal_nodes(30, scattered_mesh(30, 1), Torus({6, 6}));
    const auto first = checked_mapping(problem, {.effort = little_effort, .seed = 1});
    BOOST_TEST((checked_mapping(problem, {.effort = little_effort, .seed = 2}) != first));
    BOOST_TEST((checked_mapping(problem, {.effort = little_effort, .seed = 1}) == first));
}

BOOST_AUTO_TEST_CASE(no_mapping_breaks_the_slots_or_is_worse_than_rank_order_at_what_it_was_asked) {
    Random random(1, 0);
    for (int sample = 0; sample < 60; ++sample) {
        const Problem problem = random_problem(random);
        const Mapping in_order = problem.rank_order();
        BOOST_TEST(hop_bytes_reached(problem, 0.002) <= hop_bytes_of(problem, in_order));
        const double lowest = std::min(problem.peak_load(in_order), problem.peak_load(mapping::level_loads(problem)));
        const Mapping balanced = checked_mapping(problem, {.imbalance = 0.05, .effort = 0.002});
        BOOST_TEST(problem.peak_load(balanced) <= 1.050001 * lowest);
    }
}

BOOST_AUTO_TEST_CASE(the_busiest_stages_of_a_pipeline_get_the_fast_nodes) {
    auto problem = on_equal_nodes(16, stencil({16}, false), Torus({4, 4}));
    problem.work[3] = problem.work[9] = 4;
    problem.capacities[0].speed = problem.capacities[10].speed = 4;
    const Mapping nodes = checked_mapping(problem, {.imbalance = 0.05, .effort = little_effort});
    BOOST_TEST(problem.peak_load(nodes) == 1);
    BOOST_TEST(hop_bytes_of(problem, nodes) == 15);
}

BOOST_AUTO_TEST_CASE(levelling_mends_what_placing_the_busiest_first_leaves_uneven) {
    auto problem = on_equal_nodes(5, {}, Torus({2}), 3);
    problem.work = {3, 3, 2, 2, 2};
    BOOST_TEST(problem.peak_load(mapping::level_loads(problem)) == 6);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
