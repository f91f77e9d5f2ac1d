#include "traffic/arrivals.hpp"

#include <boost/test/unit_test.hpp>

namespace ouro {
namespace {

struct Gaps {
    double mean = 0;
    double share_at_spacing = 0;
};

Gaps gaps_of(Arrivals arrivals, Cycle spacing) {
    const auto flits = static_cast<int>(spacing);
    constexpr int count = 400'000;
    Gaps gaps;
    for (int message = 0; message < count; ++message) {
        const Cycle before = arrivals.next();
        arrivals.advance(flits);
        gaps.mean += static_cast<double>(arrivals.next() - before) / count;
        gaps.share_at_spacing += arrivals.next() - before == spacing ? 1.0 / count : 0;
    }
    return gaps;
}

BOOST_AUTO_TEST_CASE(bernoulli_source_has_the_same_chance_in_every_cycle) {
    for (const double load : {0.2, 1.0}) {
        const auto gaps = gaps_of({load, 4, {}, Random(1, 0)}, 1);
        BOOST_CHECK_CLOSE(gaps.mean, 4 / load, 1);
        BOOST_CHECK_CLOSE(gaps.share_at_spacing, load / 4, 3);
    }
    BOOST_CHECK_CLOSE(gaps_of({1e-7, 4, {}, Random(1, 0)}, 1).mean, 4e7, 1);
    BOOST_CHECK_CLOSE(gaps_of({1, 1, {}, Random(1, 0)}, 1).mean, 1, 1e-6);
}

BOOST_AUTO_TEST_CASE(bursty_source_keeps_the_load_and_sends_its_bursts_back_to_back) {
    const auto gaps = gaps_of({0.1, 4, 8, Random(1, 0)}, 4);
    BOOST_CHECK_CLOSE(gaps.mean, 40, 2);
    BOOST_CHECK_CLOSE(gaps.share_at_spacing, 7.0 / 8, 0.5);
}

BOOST_AUTO_TEST_CASE(source_without_load_never_sends) {
    BOOST_TEST(Arrivals(0, 4, {}, Random(1, 0)).next() > last_cycle);
    BOOST_TEST(Arrivals(0, 4, 8, Random(1, 0)).next() > last_cycle);
}

BOOST_AUTO_TEST_CASE(seeds_and_streams_do_not_stand_in_for_each_other) {
    BOOST_TEST(Random(1, 2).bits() == Random(1, 2).bits());
    BOOST_TEST(Random(1, 2).bits() != Random(2, 1).bits());
    BOOST_TEST(Random(1, 2).bits() != Random(1, 3).bits());
}

}  // namespace
}  // namespace ouro
