#include "topology/torus.hpp"

#include <boost/test/unit_test.hpp>
#include <set>

#include "support/errors.hpp"
#include "topology/samples.hpp"
#include "topology/worm_vectors.hpp"

namespace ouro::test {

BOOST_AUTO_TEST_SUITE(shapes)

BOOST_AUTO_TEST_CASE(labels_match_the_vectors) {
    for (const auto& vectors : worm_vectors()) {
        std::vector<int> labels;
        for (const Node node : vectors.torus.nodes()) labels.push_back(number(vectors.torus.label(node)));
        BOOST_TEST_INFO(vectors.torus.name());
        BOOST_TEST(labels == vectors.labels, boost::test_tools::per_element());
    }
}

BOOST_AUTO_TEST_CASE(labels_follow_a_hamiltonian_cycle) {
    for (const Torus& torus : sample_shapes()) {
        BOOST_TEST_INFO_SCOPE(torus.name());
        for (const Node node : torus.nodes()) {
            const auto next = static_cast<Label>((number(torus.label(node)) + 1) % torus.node_count());
            BOOST_CHECK(torus.node_with(torus.label(node)) == node);
            BOOST_CHECK(torus.distance(node, torus.node_with(next)) <= 1);
        }
    }
}

BOOST_AUTO_TEST_CASE(labels_of_a_mesh_follow_a_hamiltonian_path) {
    for (const Torus& torus : sample_shapes()) {
        const Torus mesh = Torus::mesh(torus.sides());
        for (int label = 1; label < mesh.node_count(); ++label) {
            const Node node = mesh.node_with(static_cast<Label>(label));
            BOOST_TEST(number(mesh.label(node)) == label);
            BOOST_TEST(mesh.distance(mesh.node_with(static_cast<Label>(label - 1)), node) == 1, mesh.title());
        }
    }
    BOOST_TEST(Torus::mesh({5, 4}).distance(Node{0}, Node{19}) == 4 + 3);
}

BOOST_AUTO_TEST_CASE(worms_reach_each_neighbour_by_one_link_and_come_back_in_the_other_network) {
    for (const Torus& torus : sample_tori_and_meshes()) {
        BOOST_TEST_INFO_SCOPE(torus.name());
        for (const Node node : torus.nodes()) {
            std::multiset<Node> reached;
            for (const Network network : {Network::high, Network::low}) {
                for (const WormLink& link : torus.worm_links(node, network)) {
                    reached.insert(torus.neighbour(node, link.port));
                    BOOST_CHECK(torus.network(link.to, node) != network);
                }
            }
            for (const Node other : torus.nodes()) {
                BOOST_CHECK(reached.count(other) == (torus.distance(node, other) == 1 ? 1U : 0U));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(worms_take_the_plus_port_along_a_side_of_two) {
    const Torus ring({2});
    BOOST_CHECK(ring.worm_links(Node{0}, Network::high).at(0).port == Port::x_plus);
    BOOST_CHECK(ring.worm_links(Node{1}, Network::low).at(0).port == Port::x_plus);
}

BOOST_AUTO_TEST_CASE(coordinates_and_distances_wrap_around) {
    const Torus torus({5, 4, 3});
    BOOST_CHECK(torus.node_at({-1, 5, -4}) == Node{4 + 5 * (1 + 4 * 2)});
    BOOST_CHECK(torus.distance(torus.node_at({0, 0, 0}), torus.node_at({4, 2, 2})) == 1 + 2 + 1);
}

BOOST_AUTO_TEST_CASE(shapes_past_the_limits_are_refused) {
    for (const auto& sides : std::vector<std::vector<int>>{{}, {0}, {65}, {4, -1}, {2, 2, 2, 2}, {16, 16, 17}}) {
        BOOST_CHECK_THROW(Torus{sides}, BadInput);
    }
    BOOST_CHECK(Torus({64, 64}).node_count() == max_nodes);
}

BOOST_AUTO_TEST_CASE(unknown_node_is_refused_with_the_range) {
    const auto names_the_range = [](const BadInput& error) {
        return error.what() == std::string("node 64 is not on an 8x8 torus (0 to 63)");
    };
    BOOST_CHECK_EXCEPTION((void)Torus({8, 8}).node(64), BadInput, names_the_range);
    BOOST_CHECK_THROW((void)Torus({8, 8}).node(-1), BadInput);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
