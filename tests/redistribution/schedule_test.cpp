#include "workloads/redistribution/planner/schedule.hpp"

#include <boost/test/unit_test.hpp>

#include "formats/csv_reader.hpp"
#include "redistribution/problems.hpp"
#include "workloads/redistribution/planner/ring.hpp"

namespace ouro::redistribution {
namespace {

/// True if both ends agree on each slice, the slices make up the traffic, and no target has two in a step.
bool carries_without_contention(const Problem& problem, const Schedule& schedule) {
    std::vector<std::vector<Transfer>> received(problem.to.places());
    for (int q = 0; q < problem.to.places(); ++q) received[q] = schedule.transfers(Side::target, q);
    Traffic carried(problem.places(), std::vector<Count>(problem.places()));
    for (int p = 0; p < problem.from.places(); ++p) {
        const auto sent = schedule.transfers(Side::source, p);
        for (std::size_t step = 0; step < sent.size(); ++step) {
            const Transfer& out = sent[step];
            if (out.length == 0) continue;
            const Transfer in = std::exchange(received[out.peer][step], {});
            if (in.peer != p || in.length != out.length || in.offset != out.offset) return false;
            if (out.offset != carried[p][out.peer]) return false;
            carried[p][out.peer] += out.length;
        }
    }
    for (const auto& left : received) {
        if (std::any_of(left.begin(), left.end(), [](const Transfer& in) { return in.length > 0; })) return false;
    }
    return carried == scheduled_traffic(problem);
}

bool steps_have_equal_lengths(const Problem& problem, const Schedule& schedule) {
    const auto first = schedule.transfers(Side::source, 0);
    for (int p = 1; p < problem.places(); ++p) {
        const auto sent = schedule.transfers(Side::source, p);
        const auto same = [](const Transfer& one, const Transfer& other) { return one.length == other.length; };
        if (!std::equal(first.begin(), first.end(), sent.begin(), sent.end(), same)) return false;
    }
    return true;
}

void check_ring_is_at_the_bound(const Problem& problem, bool equal_lengths) {
    const Schedule ring(problem, Method::ring);
    BOOST_TEST_CONTEXT(described(problem)) {
        BOOST_REQUIRE_EQUAL(ring.figures().cost, lower_bound(scheduled_traffic(problem)));
        BOOST_REQUIRE(carries_without_contention(problem, ring));
        if (equal_lengths) BOOST_REQUIRE(steps_have_equal_lengths(problem, ring));
    }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(schedules)

BOOST_AUTO_TEST_CASE(every_figure_matches_the_reference_vectors) {
    int rows = 0;
    const auto check_row = [&](const CsvRow& row) {
        const Problem problem =
            line(row.integer("p"), row.integer("q"), row.integer("s"), row.integer("t"), row.integer("period"));
        BOOST_TEST_INFO_SCOPE(described(problem));
        const Traffic traffic = traffic_of(problem);
        BOOST_CHECK_EQUAL(lower_bound(traffic), row.integer("lb_cost"));
        check_ring_is_at_the_bound(problem, problem.keeps_its_grid());
        for (const char* column : {"ring_steps", "layered_steps"}) {
            if (!row.text(column).empty()) {
                BOOST_CHECK_LE(Schedule(problem, Method::ring).figures().steps, row.integer(column));
            }
        }
        const Figures caterpillar = Schedule(problem, Method::caterpillar).figures();
        BOOST_CHECK_EQUAL(caterpillar.steps, row.integer("caterpillar_steps"));
        BOOST_CHECK_EQUAL(caterpillar.cost, row.integer("caterpillar_cost"));
        BOOST_CHECK_EQUAL(Schedule(problem, Method::guo).figures().steps, row.integer("max_degree"));
        BOOST_CHECK_EQUAL(kept_elements(problem, traffic), row.integer("kept_identity"));
        BOOST_CHECK_EQUAL(kept_elements(localized(problem, Keep::most), traffic), row.integer("kept_best"));
        ++rows;
    };
    read_csv(OURO_TEST_FOLDER "/data/vectors.csv",
             {{"p", "q", "s", "t", "period", "max_degree", "lb_cost", "ring_steps", "layered_steps",
               "caterpillar_steps", "caterpillar_cost", "kept_identity", "kept_best"}},
             check_row);
    BOOST_CHECK_EQUAL(rows, 26);
}

BOOST_AUTO_TEST_CASE(ring_is_at_the_bound_up_to_64_ranks_with_equal_steps_over_whole_periods) {
    RandomProblems random(2);
    for (int trial = 0; trial < 120; ++trial) {
        const Count P = random.up_to(64);
        const Count Q = trial % 2 == 0 ? P : random.up_to(64);
        const Count s = random.up_to(20);
        const Count t = random.up_to(20);
        const Count period = std::lcm(s * P, t * Q);
        check_ring_is_at_the_bound(line(P, Q, s, t, period * random.up_to(Count{1} << 36)), P == Q);
        check_ring_is_at_the_bound(line(P, Q, s, t, random.up_to(3 * period)), false);
    }
}

BOOST_AUTO_TEST_CASE(the_closed_form_alone_carries_a_period_in_permutations_of_equal_weights) {
    RandomProblems random(3);
    for (int trial = 0; trial < 200; ++trial) {
        Problem problem = random.small();
        if (trial % 2 == 0) problem = line(random.up_to(36), 1, random.up_to(50), random.up_to(50), 1);
        for (const int axis : {0, 1}) problem.to.axes[axis].places = problem.from.axes[axis].places;
        const Problem period = *one_period(problem);
        const auto ring = ring_pattern(period);
        const auto first = ring->meetings(Side::source, 0);
        std::vector<std::vector<Meeting>> met(period.places());
        for (int q = 0; q < period.places(); ++q) met[q] = ring->meetings(Side::target, q);
        Traffic carried(period.places(), std::vector<Count>(period.places()));
        bool consistent = true;
        for (int p = 0; p < period.places(); ++p) {
            const auto sent = ring->meetings(Side::source, p);
            for (std::size_t k = 0; k < sent.size(); ++k) {
                consistent = consistent && sent[k].weight == first[k].weight && met[sent[k].peer][k].peer == p;
                carried[p][sent[k].peer] += sent[k].weight;
            }
        }
        BOOST_REQUIRE_MESSAGE(consistent && carried == traffic_of(period), described(period));
    }
}

BOOST_AUTO_TEST_CASE(ranks_that_plan_alone_reach_the_bound_over_whole_periods) {
    for (const auto& [s, t] : {std::pair{3, 5}, {12, 7}, {7, 12}, {4, 15}}) {
        const Problem problem = line(300, 300, s, t, Count{300} * s * t * 1000);
        BOOST_CHECK(Schedule::has_closed_form(problem, Method::ring));
        check_ring_is_at_the_bound(problem, true);
    }
    const Problem ragged = line(300, 300, 12, 7, 54'321);
    BOOST_CHECK(carries_without_contention(ragged, Schedule(ragged, Method::ring)));
}

BOOST_AUTO_TEST_CASE(every_method_with_steps_carries_any_array_without_contention_localized_or_not) {
    RandomProblems random(4);
    for (int trial = 0; trial < 300; ++trial) {
        Problem problem = random.small();
        if (trial % 2 == 0) {
            for (const int axis : {0, 1}) problem.to.axes[axis].block = problem.from.axes[axis].block * random.up_to(3);
        }
        problem = localized(problem, static_cast<Keep>(trial % 3), random.up_to(problem.elements[0]) - 1);
        check_ring_is_at_the_bound(problem, false);
        for (const Method method : {Method::caterpillar, Method::guo, Method::walker}) {
            if (method == Method::walker && trial % 2 != 0) continue;
            BOOST_REQUIRE_MESSAGE(carries_without_contention(problem, Schedule(problem, method)), described(problem));
        }
    }
}

BOOST_AUTO_TEST_CASE(arranging_for_the_torus_keeps_the_bound_the_steps_and_their_equal_lengths) {
    RandomProblems random(7);
    for (int trial = 0; trial < 10; ++trial) {
        const Count P = random.up_to(18);
        const bool whole = trial % 2 == 0;
        Problem problem = whole ? line(P, P, 3, 5, 30 * P) : localized(random.small(), static_cast<Keep>(trial % 3));
        const Figures plain = Schedule(problem, Method::ring).figures();
        problem.machine = {{3, 2, 3}, make_layout({1, 1}, {18, 1}).ranks};
        check_ring_is_at_the_bound(problem, whole);
        BOOST_CHECK(Schedule(problem, Method::ring).figures() == plain);
    }
}

BOOST_AUTO_TEST_CASE(a_schedule_for_another_array_fails_the_check) {
    BOOST_CHECK(!carries_without_contention(line(4, 4, 2, 3, 48), Schedule(line(4, 4, 2, 3, 47), Method::ring)));
    const Problem problem = line(4, 4, 2, 3, 48);
    BOOST_CHECK(!carries_without_contention(problem, Schedule(problem, Method::async)));
    BOOST_CHECK(!steps_have_equal_lengths(problem, Schedule(problem, Method::caterpillar)));
}

BOOST_AUTO_TEST_CASE(walker_takes_a_step_for_each_small_block_in_a_large_one) {
    const Figures expected{32, 32 * 2 * 10};
    BOOST_CHECK(Schedule(line(16, 16, 2, 64, 10 * 1024), Method::walker).figures() == expected);
    BOOST_CHECK(Schedule(line(16, 16, 64, 2, 10 * 1024), Method::walker).figures() == expected);
}

BOOST_AUTO_TEST_CASE(walker_refuses_blocks_that_do_not_divide_and_too_many_steps) {
    BOOST_CHECK_THROW(Schedule(line(4, 4, 3, 5, 100), Method::walker), Refusal);
    BOOST_CHECK_THROW(Schedule(line(4, 4, 1, 65'537, 100), Method::walker), Refusal);
}

BOOST_AUTO_TEST_CASE(ring_plans_blocks_whose_period_overflows) {
    check_ring_is_at_the_bound(line(6, 6, (Count{1} << 40) + 1, (Count{1} << 40) - 1, max_elements), false);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::redistribution
