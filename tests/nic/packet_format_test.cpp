#include "nic/packet_format.hpp"

#include <boost/test/unit_test.hpp>

using namespace ouro;

namespace {

/// The low 32 bits of each flit.
std::vector<std::uint32_t> low_words(PacketWriter writer) {
    std::vector<std::uint32_t> words;
    for (Flit flit{}; !flit.tail; words.push_back(flit.data[0])) flit = writer.next();
    return words;
}

}  // namespace

BOOST_AUTO_TEST_CASE(worm_that_wraps_has_the_documented_routing_flits) {
    const Torus torus({8, 8});
    const auto at = [&](int label) { return torus.node_with(static_cast<Label>(label)); };
    const Worm worm{Network::high, Port::x_plus, {at(9), at(20), at(3)}};
    const std::vector<std::uint32_t> expected{0x0a00'0200, 0x0a01'0010, 0x0b00'0008, 5 << 18 | 42};
    BOOST_TEST(low_words({torus, at(5), worm, {at(5), MessageNumber{42}}, {}}) == expected,
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(unicast_header_has_the_documented_fields) {
    const Torus torus({4, 4, 4});
    const std::array bytes{std::byte{0xab}};
    const auto words = low_words({torus, torus.node_at({1, 2, 3}), {Node{9}}, bytes});
    BOOST_TEST_REQUIRE(words.size() == 2);
    BOOST_TEST(words[0] == (1U << 30 | 9U << 18 | 3U << 12 | 2U << 6 | 1U));
    BOOST_TEST(words[1] == (flit_bytes() == 4 ? 0x0300'00abU : 0xabU));
}

BOOST_AUTO_TEST_CASE(grid_list_is_nothing_a_list_or_a_mask_whichever_is_shortest_and_reads_back) {
    const Torus torus({16, 16});
    for (const auto& [count, list_bytes] : {std::pair{0, 0}, {5, 10}, {200, 32}}) {
        Envelope envelope{.source = Node{3}, .number = MessageNumber{7}, .acknowledger = Node{4}, .more = true};
        envelope.relay = {.nodes = {torus.nodes().end() - count, torus.nodes().end()}, .grid = {{1, true, count == 0}}};
        PacketWriter writer(torus, Node{3}, {Network::high, Port::x_plus, {Node{4}}}, envelope, {});
        writer.next();  // Routers keep the routing flit.
        PacketReader reader;
        std::size_t flits = 0;
        for (Flit flit{}; !flit.tail; ++flits) reader.add((flit = writer.next()).data);
        BOOST_TEST(flits == 2 + flits_for(list_bytes));

        const Envelope read = std::get<std::optional<Packet>>(reader.take(true)).value().envelope;
        BOOST_CHECK(read.number == envelope.number && read.more && read.acknowledger == Node{4});
        BOOST_CHECK(read.relay.nodes == envelope.relay.nodes);
        BOOST_CHECK(read.relay.grid->axes_done == 1 && read.relay.grid->reversed);
        BOOST_CHECK(read.relay.grid->everyone == (count == 0));
    }
}

BOOST_AUTO_TEST_CASE(no_worm_of_an_8x8_broadcast_has_more_than_four_routing_flits) {
    const Torus torus({8, 8});
    for (const Plan plan : {Plan::dual, Plan::uniform, Plan::fixed, Plan::multipath, Plan::balanced}) {
        for (const Node source : torus.nodes()) {
            std::vector<Node> others = torus.nodes();
            std::erase(others, source);
            for (const Worm& worm : plan_multicast(torus, plan, source, others).worms) {
                BOOST_TEST(low_words({torus, source, worm, {source, MessageNumber{}}, {}}).size() - 1 <= 4);
            }
        }
    }
}
