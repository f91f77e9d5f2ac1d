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

    /// Long packets that chase each other round the first row on one lane, which the routing would never choose.
    void plant_ring() {
        for (int x = 0; x < 5; ++x) {
            sources.unicast({torus.node(x), Port::x_plus, Vc::u0}, torus.node((x + 2) % 5), long_payload);
        }
    }

    Torus torus{{5, 3}};
    Fabric fabric{torus, {}};
    Sources sources{torus};
    std::vector<std::byte> long_payload = std::vector<std::byte>(40 * flit_bytes());
    std::size_t delivered_flits = 0;
};

bool mentions(const std::optional<NetworkFailure>& failure, std::string_view text) {
    return failure && std::string_view(failure->what()).find(text) != std::string_view::npos;
}

constexpr std::string_view planted_ring = "0 x+ u0 -> 1 x+ u0 -> 2 x+ u0 -> 3 x+ u0 -> 4 x+ u0 -> 0 x+ u0";

}  // namespace

BOOST_FIXTURE_TEST_CASE(watchdog_names_a_planted_ring, WatchedTorus) {
    plant_ring();
    const auto failure = run();
    BOOST_REQUIRE(mentions(failure, planted_ring));
    BOOST_TEST(failure->nodes().size() == 5);
    BOOST_TEST(failure->cycle() < 100);
}

BOOST_FIXTURE_TEST_CASE(watchdog_names_a_ring_while_the_rest_of_the_network_moves, WatchedTorus) {
    const auto failure = run([&](Cycle cycle) {
        if (cycle == 3000) plant_ring();
        sources.unicast(Node{5}, Node{7}, {});
    });
    BOOST_TEST(mentions(failure, planted_ring));
    BOOST_TEST(delivered_flits > 1000);
}

BOOST_FIXTURE_TEST_CASE(watchdog_leaves_congestion_behind_a_slow_receiver_alone, WatchedTorus) {
    for (int source = 1; source < torus.node_count(); ++source) {
        sources.unicast(torus.node(source), Node{0}, long_payload);
    }
    BOOST_TEST(!run([&](Cycle cycle) { fabric.set_tap_ready(Node{0}, cycle % 500 == 0 ? ~0U : 0); }));
    BOOST_TEST(delivered_flits > 40);
    BOOST_TEST(!fabric.idle());
}

BOOST_FIXTURE_TEST_CASE(watchdog_blames_a_receiver_that_never_takes_a_flit, WatchedTorus) {
    sources.unicast(Node{0}, Node{7}, long_payload);
    fabric.set_tap_ready(Node{7}, 0);
    BOOST_TEST(mentions(run(), "node 7 waits for its receiver"));
}

}  // namespace ouro::test
