#include <boost/test/unit_test.hpp>

#include "statistics/message_statistics.hpp"
#include "statistics/time_slices.hpp"

namespace ouro {
namespace {

BOOST_AUTO_TEST_CASE(percentiles_of_small_values_are_exact) {
    Histogram histogram;
    for (std::uint64_t value = 1; value <= 2000; ++value) histogram.add(value);
    BOOST_TEST(histogram.percentile(50) == 1000);
    BOOST_TEST(histogram.percentile(99) == 1980);
    BOOST_TEST(histogram.mean() == 1000.5);
    BOOST_TEST(histogram.max() == 2000);
}

BOOST_AUTO_TEST_CASE(percentiles_of_large_values_are_within_a_thousandth) {
    for (std::uint64_t value = 2047; value < last_cycle; value += value / 2 + 1) {
        Histogram histogram;
        histogram.add(value);
        histogram.add(2 * value);
        BOOST_TEST(histogram.percentile(50) >= value);
        BOOST_TEST(histogram.percentile(50) <= value + value / 1024);
        BOOST_TEST(histogram.percentile(99) == 2 * value);
    }
}

BOOST_AUTO_TEST_CASE(each_value_falls_in_its_own_bar) {
    for (std::uint64_t value = 1; value < last_cycle; value += value / 2 + 1) {
        Histogram histogram;
        histogram.add(value / 3);
        histogram.add(value);
        const auto bars = histogram.bars();
        BOOST_TEST(bars.counts.size() <= 64);
        BOOST_TEST(bars.counts.at(value / 3 / bars.width) == 1);
        BOOST_TEST(bars.counts.at(value / bars.width) == 1);
    }
}

BOOST_AUTO_TEST_CASE(the_margin_of_equal_batches_is_students) {
    BatchMeans means;
    means.add(0, 1);
    BOOST_TEST(!means.margin());
    for (std::size_t batch = 1; batch < BatchMeans::batches; ++batch) means.add(batch, batch + 1);
    // 1 to 10 have a standard deviation of 3.02765.
    BOOST_CHECK_CLOSE(means.margin().value(), 2.262 * 3.02765 / 3.16228, 0.01);
}

BOOST_AUTO_TEST_CASE(slices_widen_with_the_run_and_lose_no_message) {
    TimeSlices time;
    for (Cycle created = 0; created < 4096; ++created) time.message_finished(created + 7, {.created = created});
    BOOST_TEST(time.width() == 32);
    BOOST_TEST(time.slices().size() == 128);
    for (const auto& slice : time.slices()) BOOST_TEST(slice.latency == 32 * 7);
}

BOOST_AUTO_TEST_CASE(messages_count_by_their_creation_and_by_their_kind) {
    const std::array nodes{Node{1}, Node{2}};
    MessageStatistics statistics(100, 200);
    const auto finish = [&](Cycle created, Cycle arrived, std::size_t copies) {
        statistics.message_finished(
            arrived, {.destinations = {nodes.data(), copies}, .created = created, .injected = created + 3, .hops = 5});
    };
    finish(50, 99, 1);
    finish(99, 129, 1);
    finish(100, 110, 1);
    finish(199, 250, 2);
    finish(200, 210, 1);
    BOOST_TEST(statistics.unicast().messages() == 1);
    BOOST_TEST(statistics.unicast().network_latency.max() == 7);
    BOOST_TEST(statistics.multicast().latency.max() == 51);

    statistics.include_backlog();
    BOOST_TEST(statistics.unicast().latency.mean() == 20);
    BOOST_TEST(statistics.unicast().mean_hops() == 5);
}

}  // namespace
}  // namespace ouro
