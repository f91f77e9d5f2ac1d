#include <boost/test/unit_test.hpp>
#include <limits>
#include <set>
#include <utility>

#include "topology/plan.hpp"
#include "topology/samples.hpp"
#include "topology/worm_path.hpp"
#include "topology/worm_vectors.hpp"

namespace ouro::test {
namespace {

std::size_t longest_path(const std::vector<WormVector>& worms) {
    return std::ranges::max(worms, {}, [](const WormVector& worm) { return worm.path.size(); }).path.size();
}

bool shares_a_link(const MulticastVector& multicast) {
    std::set<std::pair<int, int>> links;
    for (const WormVector& worm : multicast.worms) {
        int from = number(multicast.source);
        for (const int to : worm.path) {
            if (!links.emplace(std::exchange(from, to), to).second) return true;
        }
    }
    return false;
}

constexpr int unreachable = std::numeric_limits<int>::max();

/// The longest worm when bit i of `shares` gives the i-th destination to one link or the other.
int longest_share(const Torus& torus, Node source, Network network, std::span<const Node> ordered,
                  const std::array<WormLink, 2>& links, unsigned shares) {
    std::array<Worm, 2> worms{Worm{network, links[0].port}, Worm{network, links[1].port}};
    for (const Node node : ordered) {
        if (links[shares % 2].stride > torus.offset(source, node, network)) return unreachable;
        worms[shares % 2].destinations.push_back(node);
        shares /= 2;
    }
    if (links[0].port == links[1].port && !worms[1].destinations.empty()) return unreachable;
    const auto hops = [&](const Worm& worm) { return worm.destinations.empty() ? 0 : worm_hops(torus, source, worm); };
    return std::max(hops(worms[0]), hops(worms[1]));
}

int best_of_all_shares(const Torus& torus, Node source, Network network, const std::vector<Node>& ordered) {
    int best = ordered.empty() ? 0 : unreachable;
    for (const WormLink& one : torus.worm_links(source, network)) {
        for (const WormLink& other : torus.worm_links(source, network)) {
            for (unsigned shares = 0; shares < 1U << ordered.size(); ++shares) {
                best = std::min(best, longest_share(torus, source, network, ordered, {one, other}, shares));
            }
        }
    }
    return best;
}

int best_of_all_splits(const Torus& torus, const Multicast& multicast) {
    auto up = multicast.destinations;
    std::ranges::sort(up, {}, [&](Node node) { return torus.offset(multicast.source, node, Network::high); });
    int best = unreachable;
    for (std::vector<Node> down;; up.pop_back()) {
        best = std::min(best, std::max(best_of_all_shares(torus, multicast.source, Network::high, up),
                                       best_of_all_shares(torus, multicast.source, Network::low, down)));
        if (up.empty()) return best;
        down.push_back(up.back());
    }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(balanced)

BOOST_AUTO_TEST_CASE(longest_worm_is_mostly_the_shortest_of_all_splits_though_those_may_share_links) {
    std::mt19937 random(2);
    std::size_t shortest = 0;
    for (const Torus& torus : sample_shapes()) {
        const auto multicast = random_multicast(torus, std::min(torus.node_count() - 1, 7), random);
        BOOST_TEST_INFO(torus.name());
        const int best = best_of_all_splits(torus, multicast);
        BOOST_TEST(longest_worm(torus, Plan::balanced, multicast) >= best);
        shortest += longest_worm(torus, Plan::balanced, multicast) == best ? 1 : 0;
    }
    BOOST_TEST(10 * shortest >= 9 * sample_shapes().size());
}

BOOST_AUTO_TEST_CASE(longest_worm_is_no_longer_than_in_the_vectors_whose_worms_share_no_link) {
    for (const auto& vectors : worm_vectors()) {
        for (const auto& multicast : vectors.multicasts) {
            if (multicast.plan != Plan::balanced || shares_a_link(multicast)) continue;
            BOOST_TEST_INFO(multicast.text);
            BOOST_TEST(longest_path(planned_worms(vectors.torus, multicast)) <= longest_path(multicast.worms));
        }
    }
}

BOOST_AUTO_TEST_CASE(no_worm_is_longer_than_the_longest_of_multipath) {
    for_sample_multicasts([](const Torus& torus, const Multicast& multicast) {
        BOOST_TEST_INFO(torus.name());
        BOOST_TEST(longest_worm(torus, Plan::balanced, multicast) <= longest_worm(torus, Plan::multipath, multicast));
    });
}

BOOST_AUTO_TEST_CASE(huge_broadcast_from_an_inner_node_splits_into_quarters_within_two_percent) {
    for (const Torus& torus : {Torus({64, 64}), Torus({63, 63}), Torus({16, 16, 16}), Torus({64, 32, 2})}) {
        BOOST_TEST_INFO(torus.name());
        BOOST_TEST(longest_worm(torus, Plan::balanced, broadcast(torus, Node{1234})) <= 1.02 * torus.node_count() / 4);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
