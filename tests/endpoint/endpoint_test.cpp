#include <boost/test/unit_test.hpp>
#include <deque>
#include <map>
#include <set>

#include "nic/axis_nic.hpp"
#include "nic/scripted_network.hpp"
#include "support/forked.hpp"

using namespace ouro;
using test::random_bytes;

namespace {

/// A port's flits, each as its control and its words.
using FlitsByPort = std::map<int, std::vector<std::pair<std::uint64_t, FlitData>>>;

std::vector<Node> random_set(const Torus& torus, std::mt19937& random) {
    std::vector<Node> set = torus.nodes();
    std::shuffle(set.begin(), set.end(), random);
    set.resize(1 + random() % (random() % 2 == 0 ? set.size() : std::min<std::size_t>(set.size(), 4)));
    return set;
}

FlitsByPort planned_flits(const Torus& torus, Node source, std::vector<Node> set, std::uint32_t message,
                          std::span<const std::byte> bytes) {
    std::erase(set, source);
    FlitsByPort flits;
    for (const Worm& worm : plan_multicast(torus, Plan::multipath, source, set).worms) {
        PacketWriter writer(torus, source, worm, {source, static_cast<MessageNumber>(message)}, bytes);
        for (Flit flit{}; !flit.tail;) {
            flit = writer.next();
            flits[number(worm.first_hop)].emplace_back(flit.control(), flit.data);
        }
    }
    return flits;
}

/// Runs until no port in `open_ports` has more. Those take flits at random; the others never do.
FlitsByPort sent_flits(Endpoint& endpoint, std::span<const Node> set, std::span<const std::byte> bytes,
                       std::mt19937& random, unsigned open_ports = ~0U) {
    endpoint.address(set);
    do {
        BOOST_REQUIRE(endpoint.offer(bytes));
        bytes = bytes.subspan(std::min(bytes.size(), flit_bytes()));
        endpoint.step(0);
    } while (!bytes.empty());

    FlitsByPort flits;
    for (int cycle = 0; cycle < 1000 && !endpoint.idle(); ++cycle) {
        const auto half = random();
        const auto ready = static_cast<unsigned>((half | random()) & open_ports);
        for (int port = 0; port < max_ports; ++port) {
            if (((endpoint.injecting() & ready) >> port & 1U) == 0) continue;
            const Flit flit = endpoint.injected(static_cast<Port>(port));
            flits[port].emplace_back(flit.control(), flit.data);
        }
        endpoint.step(ready);
    }
    return flits;
}

/// A fabric with the SystemC NIC at its even nodes and the endpoint at its odd ones.
class MixedNetwork : public NicClock {
public:
    explicit MixedNetwork(const Torus& torus) : options_{torus} {
        for (const Node node : torus.nodes()) {
            if (number(node) % 2 == 0) {
                nics.push_back(&even_.emplace_back(context_, *this, node));
            } else {
                nics.push_back(&odd_.emplace_back(context_, *this, node));
            }
        }
    }

    void run() {
        for (; ledger_.unfinished() > 0; ++cycle_) {
            BOOST_REQUIRE(cycle_ < 100'000);
            for (const TappedFlit& tapped : fabric_.taps()) {
                const int node = number(tapped.node);
                node % 2 == 0 ? even_[node / 2].accept(cycle_, tapped) : odd_[node / 2].accept(cycle_, tapped);
            }
            for (NodeNic& nic : even_) nic.step(cycle_);
            for (AxisNic& nic : odd_) nic.step(cycle_);
            fabric_.step(cycle_);
        }
    }

    [[nodiscard]] Cycle now() const override { return cycle_; }
    void wake(NodeNic& /*nic*/) override {}
    void wake(AxisNic& /*nic*/) override {}
    void fail(std::exception_ptr cause) override { std::rethrow_exception(cause); }
    void notify_next_cycle(sc_core::sc_event& /*event*/) const override {}

    std::vector<Nic*> nics;

private:
    NetworkOptions options_;
    Fabric fabric_{options_.torus, options_.fabric};
    FirstHop first_hop_{options_.torus, options_.fabric};
    Ledger ledger_{options_.torus};
    NicContext context_{options_, fabric_, first_hop_, ledger_};
    std::deque<NodeNic> even_;
    std::deque<AxisNic> odd_;
    Cycle cycle_ = 0;
};

}  // namespace

BOOST_AUTO_TEST_CASE(worms_equal_those_of_the_multipath_plan_flit_for_flit) {
    std::vector<std::vector<int>> shapes{{8, 8},    {16, 16},  {34},      {5, 7},    {9, 6},   {2, 2, 2},
                                         {3, 3, 3}, {4, 3, 2}, {2, 1, 4}, {1, 1, 5}, {4, 4, 4}};
    for (int x = 1; x <= 5; ++x) {
        for (int y = 1; y <= 5; ++y) shapes.push_back({x, y});
    }
    std::mt19937 random(1);
    for (const auto& sides : shapes) {
        const Torus torus(sides);
        for (const Node source : torus.nodes()) {
            Endpoint endpoint(torus, source);
            for (std::uint32_t message = 0; message < 8; ++message) {
                const auto set = message == 0 ? torus.nodes() : random_set(torus, random);
                const auto bytes = random_bytes(random() % (3 * flit_bytes()), random);
                BOOST_REQUIRE_MESSAGE(
                    sent_flits(endpoint, set, bytes, random) == planned_flits(torus, source, set, message, bytes),
                    torus.name() << " from node " << number(source) << ", message " << message);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_worm_leaves_whole_while_the_others_are_blocked) {
    const Torus torus({8, 8});
    const Node source = torus.node(27);
    std::mt19937 random(2);
    const auto bytes = random_bytes(segment_bytes(), random);
    const FlitsByPort planned = planned_flits(torus, source, torus.nodes(), 0, bytes);
    BOOST_REQUIRE(planned.size() == 4);
    for (const auto& worm : planned) {
        Endpoint endpoint(torus, source);
        BOOST_CHECK(sent_flits(endpoint, torus.nodes(), bytes, random, 1U << worm.first) == FlitsByPort{worm});
    }
}

BOOST_AUTO_TEST_CASE(endpoints_and_nics_understand_the_unicasts_of_each_other) {
    test::forked([] {
        const Torus torus({6, 5});
        MixedNetwork network(torus);
        std::mt19937 random(3);
        std::deque<std::vector<std::byte>> payloads;
        std::vector<std::multiset<std::pair<Node, std::vector<std::byte>>>> expected(torus.node_count());
        for (Nic* nic : network.nics) {
            for (const std::size_t length : {std::size_t{0}, flit_bytes(), segment_bytes(), random() % 99}) {
                const std::vector to{torus.node(static_cast<int>(random() % 30))};
                nic->send({to, payloads.emplace_back(random_bytes(length, random))});
                expected[number(to.front())].emplace(nic->node(), payloads.back());
            }
        }
        network.run();
        for (Nic* nic : network.nics) {
            decltype(expected)::value_type received;
            while (auto delivery = nic->receive()) received.emplace(delivery->source, delivery->bytes);
            BOOST_CHECK(received == expected[number(nic->node())]);
        }
    });
}

BOOST_AUTO_TEST_CASE(messages_of_many_segments_arrive_whole) {
    test::forked([] {
        const Torus torus({4, 3});
        test::ScriptedNetwork bench({.torus = torus, .port_model = PortModel::axis});
        std::mt19937 random(4);
        std::size_t copies = 0;
        for (const Node source : torus.nodes()) {
            for (const std::size_t bytes : {segment_bytes() + 1, std::size_t{3}, 3 * segment_bytes()}) {
                for (const auto& set : {random_set(torus, random), {Node{5}}}) {
                    bench.sends[number(source)].push_back({set, random_bytes(bytes, random)});
                    copies += set.size();
                }
            }
        }
        bench.run();  // The ledger compares every copy's bytes.
        for (const auto& arrivals : bench.received) copies -= arrivals.size();
        BOOST_TEST(copies == 0U);
    });
}
