#include <fmt/format.h>

#include <boost/property_tree/detail/rapidxml.hpp>
#include <boost/test/unit_test.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "commands/sandbox.hpp"
#include "fabric/fabric_options.hpp"
#include "topology/samples.hpp"
#include "topology/worm_vectors.hpp"

namespace ouro::test {
namespace {

std::string multicast_line(const Torus& torus, Plan plan, const Multicast& multicast) {
    std::string line = fmt::format("ouro multicast --torus {} --plan {} --from {} --to ", torus.name(), name_of(plan),
                                   number(multicast.source));
    for (const Node node : multicast.destinations) line += std::to_string(number(node)) + ',';
    line.pop_back();
    return line;
}

std::string payload_of(int flits) {
    return fmt::format(" --bytes {}", flits * flit_bits() / 8);
}

std::multiset<WormVector> seen_worms(const Json& result) {
    std::multiset<WormVector> worms;
    for (const Json& worm : result["worms"]) {
        worms.insert({worm["network"].get<std::string>(), worm["destinations"].get<std::vector<int>>(),
                      worm["path"].get<std::vector<int>>()});
    }
    return worms;
}

/// Each packet leaves a node that has the message, and follows links to its last destination.
std::multiset<Node> follow_packets(const Torus& torus, Node source, const Json& result) {
    std::multiset<Node> served;
    for (const Json& packet : result["worms"]) {
        auto here = packet["source"].get<Node>();
        BOOST_CHECK(here == source || served.contains(here));
        for (const Node next : packet["path"].get<std::vector<Node>>()) {
            BOOST_CHECK(torus.distance(std::exchange(here, next), next) == 1);
        }
        BOOST_CHECK(here == packet["destinations"].back().get<Node>());
        for (const Node node : packet["destinations"].get<std::vector<Node>>()) served.insert(node);
    }
    // A corner of `grid` may only relay.
    if (result["configuration"]["plan"] == "grid") {
        std::erase_if(served, [&](Node node) { return !result["arrivals"].contains(std::to_string(number(node))); });
    }
    return served;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(multicast_command, Sandbox)

BOOST_AUTO_TEST_CASE(labels_and_paths_on_the_links_match_the_vectors) {
    for (const auto& vectors : worm_vectors()) {
        for (const auto& multicast : vectors.multicasts) {
            BOOST_TEST_INFO_SCOPE(multicast.text);
            const Json result =
                json(multicast_line(vectors.torus, multicast.plan, {multicast.source, multicast.destinations}));
            // Of several equally short splits, `balanced` may pick another than the vectors.
            const auto expected =
                multicast.plan == Plan::balanced ? planned_worms(vectors.torus, multicast) : multicast.worms;
            BOOST_CHECK(result["labels"] == Json(vectors.labels));
            BOOST_TEST(seen_worms(result) == std::multiset(expected.begin(), expected.end()),
                       boost::test_tools::per_element());
        }
    }
}

BOOST_AUTO_TEST_CASE(every_plan_serves_each_destination_once) {
    std::mt19937 random(3);
    for (const Torus& torus : {Torus({7}), Torus({2, 5}), Torus({5, 7}), Torus({3, 1, 4}), Torus({4, 3, 5})}) {
        for (std::size_t plan = 0; plan < plan_names().size(); ++plan) {
            const auto multicast = random_multicast(torus, torus.node_count() * 3 / 4, random);
            const auto line = multicast_line(torus, static_cast<Plan>(plan), multicast);
            BOOST_TEST_INFO_SCOPE(line);
            const Json result = json(line + " --bytes 101 --vc-depth 2");
            BOOST_CHECK(follow_packets(torus, multicast.source, result) ==
                        std::multiset(multicast.destinations.begin(), multicast.destinations.end()));
            BOOST_TEST(result["arrivals"].size() == multicast.destinations.size());
            BOOST_CHECK(result["latency"] == *std::max_element(result["arrivals"].begin(), result["arrivals"].end()));
        }
    }
}

BOOST_AUTO_TEST_CASE(mean_latency_falls_from_unicast_to_balanced) {
    const Torus torus({8, 8});
    constexpr int samples = 64;
    std::map<Plan, double> latency;
    for (std::size_t index = 0; index < plan_names().size(); ++index) {
        const auto plan = static_cast<Plan>(index);
        std::mt19937 random(4);
        double hops = 0;
        double flit_hops = 0;
        for (int sample = 0; sample < samples; ++sample) {
            const auto multicast = random_multicast(torus, 16, random);
            const Json result = json(multicast_line(torus, plan, multicast) + payload_of(16));
            latency[plan] += result["latency"].get<double>() / samples;
            for (const Json& use : result["networks"]) {
                hops += use["hops"].get<double>() / samples;
                flit_hops += use["flit_hops"].get<double>() / samples;
            }
        }
        BOOST_TEST_MESSAGE(fmt::format("{:<10} {:5.1f} cycles {:5.1f} hops {:5.0f} flit-hops", name_of(plan),
                                       latency[plan], hops, flit_hops));
    }
    BOOST_TEST(latency[Plan::unicast] > latency[Plan::dual]);
    BOOST_TEST(latency[Plan::dual] > latency[Plan::fixed]);
    BOOST_TEST(latency[Plan::fixed] > latency[Plan::multipath]);
    BOOST_TEST(latency[Plan::multipath] > latency[Plan::balanced]);
    BOOST_TEST(latency[Plan::unicast] >= 2.5 * latency[Plan::balanced]);
}

BOOST_AUTO_TEST_CASE(use_of_the_networks_counts_every_flit) {
    const std::string line = "ouro multicast --torus 8 --from 2 --to 1,3,5 --plan dual";
    constexpr int payload_flits = 10;
    const Json empty = json(line + payload_of(0));
    const Json full = json(line + payload_of(payload_flits));
    for (const auto& [network, hops] : std::map<std::string, int>{{"high", 3}, {"low", 1}, {"unicast", 0}}) {
        const auto flit_hops = [&name = network](const Json& result) {
            return result["networks"][name]["flit_hops"].get<int>();
        };
        BOOST_TEST(full["networks"][network]["hops"].get<int>() == hops);
        BOOST_TEST(flit_hops(full) - flit_hops(empty) == hops * payload_flits);
    }
}

BOOST_AUTO_TEST_CASE(repeats_get_one_copy_and_the_source_needs_no_worm) {
    const Json result = json("ouro multicast --from 3 --to 9,3,9,20 --bytes 0");
    BOOST_TEST(result["arrivals"].size() == 3U);
    BOOST_CHECK(follow_packets(Torus({8, 8}), Node{3}, result) == std::multiset({Node{9}, Node{20}}));
    BOOST_CHECK(json("ouro multicast --torus 1 --to 0")["worms"] == Json::array());
}

BOOST_AUTO_TEST_CASE(summary_shows_each_path_with_its_destinations) {
    const auto summary = shell("ouro multicast --torus 8 --from 2 --to 3,5,7 --plan fixed").out;
    BOOST_TEST(summary.find(" 2 [3] 4 [5]\n") != std::string::npos, summary);
    BOOST_TEST(summary.find(" 2 1 0 [7]\n") != std::string::npos, summary);
}

BOOST_AUTO_TEST_CASE(picture_is_xml_with_a_circle_per_node_and_a_path_per_worm) {
    namespace xml = boost::property_tree::detail::rapidxml;
    for (const std::string shape : {"9", "5x4", "2x1x3", "3x4x3"}) {
        const Json result = json("ouro multicast --to all --svg worms.svg --torus " + shape);
        std::string text = read("worms.svg");
        xml::xml_document<> document;
        document.parse<xml::parse_validate_closing_tags>(text.data());
        std::size_t worms = 0;
        for (auto* path = document.first_node("svg")->first_node("path"); path; path = path->next_sibling("path")) {
            const auto* kind = path->first_attribute("class");
            if (kind && result["networks"].contains(kind->value())) ++worms;
        }
        std::set<std::pair<std::string, std::string>> places;
        auto* circle = document.first_node("svg")->first_node("g")->first_node("circle");
        for (; circle; circle = circle->next_sibling("circle")) {
            places.emplace(circle->first_attribute("cx")->value(), circle->first_attribute("cy")->value());
        }
        BOOST_TEST(worms == result["worms"].size());
        BOOST_TEST(places.size() == result["labels"].size());
    }
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_before_any_file_is_touched) {
    write("worms.svg", "kept");
    const std::string line = "ouro multicast --svg worms.svg --json result.json ";
    check_refused(line + "--to 5,70", "node 70 is not on an 8x8 torus");
    check_refused(line + "--to 5 --from 64", "--from");
    check_refused(line + "--from 1", "--to");
    check_refused(line + "--to ,", "--to");
    check_refused(line + "--to all --torus 1", "--to");
    check_refused(line + "--to 5 --plan fastest", "fastest");
    check_refused(line + "--to 5 --bytes -1", "--bytes");
    check_refused(line + "--to all --bytes 2000000", "at most");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test
