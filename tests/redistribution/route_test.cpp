#include "workloads/redistribution/planner/route.hpp"

#include <boost/test/unit_test.hpp>

#include "fabric/first_hop.hpp"

namespace ouro::redistribution {

BOOST_AUTO_TEST_SUITE(routes)

BOOST_AUTO_TEST_CASE(the_planner_expects_the_routes_that_the_rtl_takes) {
    for (const Torus& torus : {Torus({6}), Torus({8, 8}), Torus({5, 2}), Torus({4, 5}), Torus({4, 3, 6}),
                               Torus({3, 4, 3}), Torus({5, 4, 1}), Torus({3, 1, 4}), Torus({1, 4, 4})}) {
        FirstHop rtl(torus, {});
        int wrong = 0;
        for (const Node from : torus.nodes()) {
            for (const Node to : torus.nodes()) {
                std::vector<Count> taken;
                Way way{};
                for (Node node = from; node != to; node = torus.neighbour(node, way.port)) {
                    way = node == from ? rtl(from, to) : rtl.onward(node, way, to);
                    taken.push_back(number(node) * links_per_node + number(way.port));
                }
                wrong +=
                    taken != expected_route({torus.side(0), torus.side(1), torus.side(2)}, number(from), number(to));
            }
        }
        BOOST_CHECK_MESSAGE(wrong == 0, wrong << " routes differ on " << torus.name()
                                              << "; if the RTL's have changed, change planner/route.cpp to match");
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::redistribution
