#include <boost/test/unit_test.hpp>
#include <functional>

#include "fabric/network_failure.hpp"
#include "sources.hpp"

namespace ouro::test {
namespace {

struct WatchedTorus {
    /// Steps long enough for the watchdog to look several times. `before` acts before each cycle.
    std::optional<NetworkFailure> run(const std::function<void(Cycle)>& before = [](Cycle) {}) {
        try {
            for (Cycle cycle = 0; cycle < 20'000; ++cycle) {
                before(cycle);
                sources.offer(fabric, [&](Node node, Port port, const Flit& flit) {
                    fabric.inject(node, port, flit);
                    return true;
                });
                fabric.step(cycle);
                delivered_flits += fabric.taps().size();
            }
        } catch (const NetworkFailure& failure) {
            return failure;
        }
        return std::nullopt;
    }

    Torus torus{{5}};
    FabricOptions options{.vcs = few_vcs};
    Fabric fabric{torus, options};
    Sources sources{torus, options};
    std::vector<std::byte> long_payload = std::vector<std::byte>(40 * flit_bytes());
    std::size_t delivered_flits = 0;
};

bool mentions(const std::optional<NetworkFailure>& failure, std::string_view text) {
    return failure && std::string_view(failure->what()).find(text) != std::string_view::npos;
}

constexpr std::string_view planted_ring = "0 x+ vc1 -> 1 x+ vc1 -> 2 x+ vc1 -> 3 x+ vc1 -> 4 x+ vc1 -> 0 x+ vc1";

}  // namespace

BOOST_FIXTURE_TEST_CASE(watchdog_names_a_planted_ring, WatchedTorus) {
    sources.plant_deadlock();
    const auto failure = run();
    BOOST_REQUIRE(mentions(failure, planted_ring));
    BOOST_TEST(failure->nodes().size() == 5);
    BOOST_TEST(failure->cycle() < 100);
}

BOOST_FIXTURE_TEST_CASE(watchdog_names_a_ring_while_the_rest_of_the_network_moves, WatchedTorus) {
    const auto failure = run([&](Cycle cycle) {
        if (cycle == 3000) sources.plant_deadlock();
        sources.unicast(Node{2}, Node{1}, {});
    });
    BOOST_TEST(mentions(failure, planted_ring));
    BOOST_TEST(delivered_flits > 1000);
}

BOOST_FIXTURE_TEST_CASE(watchdog_leaves_congestion_behind_a_slow_receiver_alone, WatchedTorus) {
    for (int source = 1; source < torus.node_count(); ++source) {
        sources.unicast(torus.node(source), Node{0}, long_payload);
    }
    BOOST_TEST(!run([&](Cycle cycle) { fabric.set_tap_ready(Node{0}, cycle % 500 == 0 ? ~std::uint64_t{0} : 0); }));
    BOOST_TEST(delivered_flits > 40);
    BOOST_TEST(!fabric.idle());
}

BOOST_AUTO_TEST_CASE(watchdog_leaves_a_ring_alone_while_a_head_in_it_can_expect_another_vc) {
    const auto names_a_deadlock = [](int stuck_vcs) {
        Watchdog watchdog({.vcs = few_vcs});
        try {
            for (Cycle cycle = 0; cycle < 2 * Watchdog::period; ++cycle) {
                for (int index = 0; index < 3 * stuck_vcs && watchdog.is_looking(); ++index) {
                    const auto next = static_cast<Node>((index + 1) % 3);
                    const FrontFlit head{
                        .node = next,
                        .arrived = Channel{static_cast<Node>(index % 3), Port::x_plus, static_cast<Vc>(1 - index / 3)},
                        .onward = Channel{next, Port::x_plus, escape_of(VcClass::q, few_vcs)},
                        .vc_class = VcClass::q};
                    watchdog.flit_stalled(cycle, head, Stall::channel_held);
                }
                watchdog.check(cycle, cycle);
            }
        } catch (const Deadlock&) {
            return true;
        }
        return false;
    };
    BOOST_TEST(!names_a_deadlock(1));
    BOOST_TEST(names_a_deadlock(2));
}

BOOST_FIXTURE_TEST_CASE(watchdog_blames_a_receiver_that_never_takes_a_flit, WatchedTorus) {
    sources.unicast(Node{0}, Node{2}, long_payload);
    fabric.set_tap_ready(Node{2}, 0);
    BOOST_TEST(mentions(run(), "node 2 waits for its receiver"));
}

}  // namespace ouro::test
