#include "nic/multicast_window.hpp"

#include <boost/test/unit_test.hpp>

#include "scripted_network.hpp"
#include "support/forked.hpp"

namespace ouro::test {
namespace {

/// Starts pieces at cycle 0 until the window closes, and acknowledges them all at `cycle`. Returns how many.
int round_of(MulticastWindow& window, Cycle cycle) {
    std::vector<MessageNumber> numbers;
    while (window.is_open()) numbers.push_back(window.start(0, 1, 100));
    for (const MessageNumber piece : numbers) BOOST_TEST(window.acknowledge(cycle, piece));
    return static_cast<int>(numbers.size());
}

}  // namespace

BOOST_AUTO_TEST_CASE(window_grows_while_acknowledgements_are_prompt_and_shrinks_when_they_are_late) {
    MulticastWindow window;
    for (int round = 0; round < 4; ++round) round_of(window, 30);
    BOOST_TEST(round_of(window, 1000) == MulticastWindow::most_pieces);
    BOOST_TEST(round_of(window, 1000) == MulticastWindow::fewest_pieces);
    BOOST_TEST(!window.acknowledge(1000, MessageNumber{}));
}

BOOST_AUTO_TEST_CASE(source_whose_only_piece_is_late_rests_for_a_while) {
    MulticastWindow window;
    round_of(window, 1000);
    BOOST_TEST(window.is_resting(1500));
    BOOST_TEST(!window.is_resting(2000));
}

BOOST_AUTO_TEST_CASE(lone_source_streams_multicasts_without_waiting_for_acknowledgements) {
    forked([] {
        constexpr Cycle messages = 100;
        ScriptedNetwork bench({});
        bench.sends[0].assign(messages, {{Node{9}, Node{36}}, std::vector<std::byte>(8 * flit_bytes())});
        bench.run();
        BOOST_CHECK_LT(bench.received[36].at(messages - 1).cycle, messages * 11 + 100);
    });
}

BOOST_AUTO_TEST_CASE(lone_source_keeps_its_ports_busy_with_multicasts_that_go_as_unicasts) {
    forked([] {
        constexpr Cycle messages = 100;
        ScriptedNetwork bench({.plan = Plan::unicast});
        const std::vector<std::byte> bytes(8 * flit_bytes());
        for (Cycle pair = 0; pair < messages / 2; ++pair) {
            bench.sends[0].push_back({{Node{1}, Node{2}}, bytes});
            bench.sends[0].push_back({{Node{7}, Node{6}}, bytes});
        }
        bench.run();
        BOOST_CHECK_LT(bench.received[6].at(messages / 2 - 1).cycle, messages * 9 + 100);
    });
}

BOOST_AUTO_TEST_CASE(grid_overlaps_its_phases_in_a_long_message) {
    forked([] {
        constexpr Cycle flits = 1024;
        std::mt19937 random(1);
        ScriptedNetwork bench({.plan = Plan::grid});
        const auto bytes = random_bytes(flits * flit_bytes() - 1, random);
        bench.sends[27] = {{bench.network.torus().nodes(), bytes}};
        bench.run();
        for (const auto& arrivals : bench.received) {
            BOOST_CHECK(arrivals.size() == 1 && arrivals[0].delivery.bytes == bytes);
            BOOST_CHECK_LT(arrivals.at(0).cycle, flits * 3 / 2);  // One phase after the other would take twice.
        }
    });
}

BOOST_AUTO_TEST_CASE(grid_broadcasts_16_flits_on_16x16_within_95_cycles) {
    forked([] {
        ScriptedNetwork bench({.torus = Torus({16, 16}), .plan = Plan::grid});
        for (const int source : {0, 1, 119, 255}) {
            bench.sends[source] = {
                {bench.network.torus().nodes(), std::vector<std::byte>(16 * flit_bytes()), {}, Cycle{1000} * source}};
        }
        bench.run();
        for (const auto& arrivals : bench.received) {
            BOOST_CHECK_EQUAL(arrivals.size(), 4);
            for (const auto& arrival : arrivals) BOOST_CHECK_LE(arrival.cycle % 1000, 95);
        }
    });
}

}  // namespace ouro::test
