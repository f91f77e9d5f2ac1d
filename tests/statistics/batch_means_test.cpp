#include "statistics/batch_means.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "traffic/random.hpp"

namespace ouro {
namespace {

/// An M/M/1 queue that starts empty, with a mean service of 100 cycles: its mean latency is 100 / (1 - load).
std::vector<Batch> queue_batches(double load, Cycle cycles, std::uint64_t seed) {
    Random random(seed, 0);
    const auto exponential = [&](double mean) { return -mean * std::log(1 - random.fraction()); };
    Timeline timeline;
    for (double now = 0, free = 0; (now += exponential(100 / load)) < static_cast<double>(cycles);) {
        free = std::max(free, now) + exponential(100);
        timeline.add(static_cast<Cycle>(now), std::llround(free - now));
    }
    return timeline.batches(0, cycles, short_batches);
}

BOOST_AUTO_TEST_CASE(supported_intervals_hold_a_queues_true_mean_and_are_no_wider_than_need_be) {
    int supported = 0;
    int held = 0;
    int held_by_a_third = 0;
    for (int seed = 0; seed < 200; ++seed) {
        const MeanEstimate estimate = estimate_mean(queue_batches(0.6, 4'000'000, seed));
        if (!estimate.is_supported) continue;
        ++supported;
        held += std::abs(estimate.mean - 250) <= estimate.margin ? 1 : 0;
        held_by_a_third += std::abs(estimate.mean - 250) <= estimate.margin / 3 ? 1 : 0;
    }
    BOOST_TEST(supported >= 120);
    BOOST_TEST(held >= 0.9 * supported);
    BOOST_TEST(held_by_a_third <= 0.8 * supported);
}

BOOST_AUTO_TEST_CASE(first_interval_that_is_narrow_enough_holds_the_true_mean_too) {
    constexpr int seeds = 300;
    int held = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        MeanEstimate estimate;
        for (Cycle cycles = 100'000; !estimate.is_supported || estimate.margin > 0.1 * estimate.mean;
             cycles += cycles / 2)
            estimate = estimate_mean(queue_batches(0.6, cycles, seed));
        held += std::abs(estimate.mean - 250) <= estimate.margin ? 1 : 0;
    }
    BOOST_TEST(held >= 0.94 * seeds);
}

BOOST_AUTO_TEST_CASE(window_that_a_queue_remembers_for_long_supports_no_interval) {
    for (int seed = 0; seed < 100; ++seed) BOOST_TEST(!estimate_mean(queue_batches(0.9, 200'000, seed)).is_supported);
}

BOOST_AUTO_TEST_CASE(mean_that_rests_on_one_rare_event_supports_no_interval) {
    std::vector<Batch> batches(short_batches, {10, 100});
    BOOST_TEST(estimate_mean(batches).is_supported);
    batches[77].sum = 500;
    BOOST_TEST(!estimate_mean(batches).is_supported);
}

BOOST_AUTO_TEST_CASE(quick_start_is_a_transient_and_a_slow_one_is_not) {
    std::vector<Batch> batches(100);
    for (int batch = 0; batch < 100; ++batch) batches[batch] = {1, batch < 30 ? batch * 3.0 : 100.0 + batch % 2};
    BOOST_TEST(transient_batches(batches) == 30);
    for (int batch = 0; batch < 30; ++batch) batches[batch].sum = 200;
    BOOST_TEST(transient_batches(batches) == 0);
}

BOOST_AUTO_TEST_CASE(margin_of_replicas_is_students) {
    // 1 to 10 have a standard deviation of 3.02765.
    BOOST_CHECK_CLOSE(estimate_from_replicas(std::vector<double>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}).margin,
                      2.262 * 3.02765 / 3.16228, 0.1);
    BOOST_CHECK_CLOSE(estimate_from_replicas(std::vector<double>{1, 3}).margin, 12.706, 0.1);
}

}  // namespace
}  // namespace ouro
