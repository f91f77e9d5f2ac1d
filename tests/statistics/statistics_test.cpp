#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "statistics/periods.hpp"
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

BOOST_AUTO_TEST_CASE(slices_widen_with_the_run_and_lose_no_message) {
    TimeSlices time;
    for (Cycle created = 0; created < 4096; ++created) time.message_finished(created + 7, {.created = created});
    BOOST_TEST(time.width() == 32);
    BOOST_TEST(time.slices().size() == 128);
    for (const auto& slice : time.slices()) BOOST_TEST(slice.latency == 32 * 7);
}

/// Node 0 creates messages at cycles 50, 100 and 199, and node 1 at 150. The window is from 100 to 200.
struct OneWindow {
    OneWindow() {
        periods.begin_period({{1, 1}, {}}, {.flit_hops = 10});
        finish(0, 50, 101, 120, 1);
        finish(0, 100, 103, 110, 1);
        periods.begin_period({{3, 3}, {1, 1}}, {.flit_hops = 25});
        finish(0, 199, 202, 250, 2);
    }
    void finish(int source, Cycle created, Cycle injected, Cycle arrived, std::size_t copies) {
        periods.message_finished(arrived, {.source = static_cast<Node>(source),
                                           .destinations = {nodes.data(), copies},
                                           .created = created,
                                           .injected = injected,
                                           .hops = 5});
    }

    std::array<Node, 2> nodes{Node{0}, Node{1}};
    Periods periods{{100, 200}, 2};
};

BOOST_FIXTURE_TEST_CASE(messages_count_by_their_creation_and_by_their_kind, OneWindow) {
    BOOST_TEST(!periods.has_arrived({0, 1}));
    finish(1, 150, 153, 260, 1);
    BOOST_TEST(periods.has_arrived({0, 1}));
    const RunResult result = periods.result_of({0, 1}, false);
    BOOST_TEST(result.unicast.messages == 2);
    BOOST_TEST(*result.unicast.latency.mean == 60);
    BOOST_TEST(*result.multicast.latency.max == 51);
    BOOST_TEST(result.window_flit_hops == 15);
    BOOST_TEST(*result.least_served_share == 1);
    BOOST_TEST(result.least_accepted_load == 0.01);
}

BOOST_FIXTURE_TEST_CASE(saturated_window_has_no_latency_and_names_the_source_that_was_not_served, OneWindow) {
    const RunResult result = periods.result_of({0, 1}, true);
    BOOST_TEST(!result.all.latency.p50);
    BOOST_TEST(*result.all.network_latency.mean == 13);
    BOOST_TEST(*result.least_served_share == 0);
    BOOST_TEST(*result.least_served_source == 1);
}

BOOST_FIXTURE_TEST_CASE(result_reads_back_from_its_json, OneWindow) {
    const Json json = as_json(periods.result_of({0, 1}, false));
    BOOST_TEST(as_json(run_result_from(json)) == json);
}

}  // namespace
}  // namespace ouro
