#include "nic/ledger.hpp"

#include <boost/test/unit_test.hpp>
#include <string>

#include "fabric/network_failure.hpp"

using namespace ouro;

namespace {

/// Node 0 has sent two unicasts to node 1, and a multicast to nodes 2 and 3.
struct SentMessages {
    SentMessages() {
        for (const auto* bytes : {&first, &second}) {
            const std::vector to{Node{1}};
            ledger.unicast_started(0, ledger.open(0, Node{0}, {to, *bytes}), false, Node{1}, Link{});
        }
        const std::vector to{Node{2}, Node{3}};
        ledger.set_number(ledger.open(0, Node{0}, {to, first}), MessageNumber{7});
    }

    /// What the ledger says against this delivery, if anything.
    std::string complaint(int node, const std::optional<Packet>& packet) {
        try {
            ledger.delivered(9, static_cast<Node>(node), packet);
            return "";
        } catch (const NetworkFailure& failure) {
            return failure.what();
        }
    }

    Torus torus{{4}};
    Ledger ledger{torus};
    std::vector<std::byte> first{std::byte{1}, std::byte{2}};
    std::vector<std::byte> second{std::byte{2}, std::byte{1}};
    Envelope unicast{Node{0}};
    Envelope multicast{Node{0}, MessageNumber{7}};
};

bool says(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(ledger_checks, SentMessages)

BOOST_AUTO_TEST_CASE(right_deliveries_pass_and_leave_nothing_unfinished) {
    BOOST_TEST(complaint(1, Packet{unicast, first}).empty());
    BOOST_TEST(complaint(3, Packet{multicast, first}).empty());
    BOOST_TEST(complaint(1, Packet{unicast, second}).empty());
    BOOST_TEST(ledger.unfinished() == 1);
    BOOST_TEST(complaint(2, Packet{multicast, first}).empty());
    BOOST_CHECK_NO_THROW(ledger.check_nothing_is_lost(10));
}

BOOST_AUTO_TEST_CASE(unicast_that_overtakes_another_is_caught) {
    BOOST_TEST(says(complaint(1, Packet{unicast, second}), "other bytes"));
}

BOOST_AUTO_TEST_CASE(shortened_payload_is_caught) {
    BOOST_TEST(says(complaint(2, Packet{multicast, {std::byte{1}}}), "other bytes"));
}

BOOST_AUTO_TEST_CASE(copy_at_a_wrong_node_is_caught) {
    BOOST_TEST(says(complaint(2, Packet{unicast, first}), "node 2 got a packet that node 0 does not owe it"));
    BOOST_TEST(says(complaint(1, Packet{multicast, first}), "for other nodes"));
}

BOOST_AUTO_TEST_CASE(second_copy_is_caught) {
    BOOST_TEST(complaint(2, Packet{multicast, first}).empty());
    BOOST_TEST(says(complaint(2, Packet{multicast, first}), "a second copy"));
}

BOOST_AUTO_TEST_CASE(garbled_packet_is_caught) {
    BOOST_TEST(says(complaint(1, std::nullopt), "make no packet"));
    BOOST_TEST(says(complaint(1, Packet{{Node{4}}, first}), "make no packet"));
}

BOOST_AUTO_TEST_CASE(lost_copy_is_caught) {
    BOOST_CHECK_EXCEPTION(ledger.check_nothing_is_lost(10), NetworkFailure,
                          [](const NetworkFailure& failure) { return says(failure.what(), "node 1 never got"); });
}

BOOST_AUTO_TEST_SUITE_END()
