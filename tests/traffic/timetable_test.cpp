#include "traffic/timetable.hpp"

#include <boost/test/unit_test.hpp>
#include <map>

namespace ouro {
namespace {

const Torus ring_of_32({32});

BOOST_AUTO_TEST_CASE(mixed_messages_keep_their_shares_and_the_load) {
    for (const auto burst : {std::optional<double>(), std::optional(8.0)}) {
        const MessageMix mix{{{1, 0.8}, {5, 0.2}}, 0.25, 17, 4, 6};
        const SyntheticOptions options{pattern_demand(ring_of_32, {.load = 0.3}), mix, burst};
        constexpr int messages = 200'000;
        Timetable timetable(options, Node{3}, 1);
        std::map<std::pair<int, int>, double> shares;
        double flits = 0;
        for (int message = 0; message < messages; ++message, timetable.advance()) {
            const MessageShape shape = timetable.next().shape;
            shares[{shape.flits, shape.destinations}] += 1.0 / messages;
            flits += shape.flits;
        }
        BOOST_CHECK_CLOSE(flits / static_cast<double>(timetable.next().cycle), 0.3, 2);
        BOOST_TEST(shares.size() == 5);
        BOOST_CHECK_CLOSE((shares[{1, 0}]), 0.6, 1);
        BOOST_CHECK_CLOSE((shares[{5, 0}]), 0.15, 2);
        for (const int destinations : {4, 5, 6}) BOOST_CHECK_CLOSE((shares[{17, destinations}]), 0.25 / 3, 3);
    }
}

BOOST_AUTO_TEST_CASE(switched_flow_has_its_rate_while_it_is_on_and_is_silent_otherwise) {
    const std::vector<Flow> flows{{Node{0}, Node{1}, 0.8, {100, 300, 1000}}, {Node{0}, Node{2}, 1, {5000, 5010}}};
    const SyntheticOptions options{flow_demand(ring_of_32, flows), {{{1, 1}}}};
    std::vector<double> counts(2);
    for (Timetable timetable(options, Node{0}, 1); timetable.next().cycle < 100'000; timetable.advance()) {
        const auto [cycle, shape, stream] = timetable.next();
        const bool is_periodic = stream->switching.period.has_value();
        BOOST_REQUIRE(is_periodic ? cycle % 1000 >= 100 && cycle % 1000 < 300 : cycle >= 5000 && cycle < 5010);
        ++counts[is_periodic ? 0 : 1];
    }
    BOOST_CHECK_CLOSE(counts[0], 0.8 * 200 * 100, 1.5);
    BOOST_TEST(counts[1] == 10);
    BOOST_TEST(Timetable(options, Node{1}, 1).next().cycle == never);
}

}  // namespace
}  // namespace ouro
