#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "commands/sandbox.hpp"
#include "formats/csv_reader.hpp"
#include "model/locality_model.hpp"

namespace ouro {
namespace {

double fraction_from(std::string_view text) {
    const auto slash = text.find('/');
    if (slash == std::string_view::npos) return parse_real(text, 0, 1e6);
    return fraction_from(text.substr(0, slash)) / fraction_from(text.substr(slash + 1));
}

BOOST_FIXTURE_TEST_SUITE(model, test::Sandbox)

BOOST_AUTO_TEST_CASE(mean_hops_equal_the_exact_fractions) {
    int rows = 0;
    read_csv(OURO_TEST_FOLDER "/data/locality.csv", {{"k", "n", "f", "r", "mean_hops"}}, [&](const CsvRow& row) {
        const Torus torus(std::vector<int>(row.integer("n"), static_cast<int>(row.integer("k"))));
        const LocalityModel model({torus, fraction_from(row.text("f")), static_cast<int>(row.integer("r"))});
        BOOST_CHECK_CLOSE(model.mean_hops(), fraction_from(row.text("mean_hops")), 1e-9);
        ++rows;
    });
    BOOST_TEST(rows == 24);
}

BOOST_AUTO_TEST_CASE(each_link_carries_in_each_class_the_share_that_the_rtl_sends_over_it) {
    const Torus torus({6, 3, 4});
    for (const auto& [vcs, routing] :
         {std::pair(6, Routing::two_order), std::pair(4, Routing::two_order), std::pair(6, Routing::dimension_order)}) {
        const auto run = json(fmt::format(
            "ouro run --torus 6x3x4 --vcs {} --routing {} --traffic local --local-fraction 0.25 --local-radius 1 "
            "--packet-flits 1 --load 0.2 --warmup 0 --cycles 1000 --links links.csv",
            vcs, routing_names[static_cast<int>(routing)]));
        // By port, links before the wrap and class, which is the order of the model's links.
        std::map<std::tuple<int, int, int>, double> counted;
        int rows = 0;
        read_csv(path("links.csv"), {{"source", "flits"}}, [&](const CsvRow& row) {
            const int port = rows / class_count % torus.ports();
            const int coordinate = torus.coordinates(torus.node(row.integer("source")))[port / 2];
            const int before_wrap = port % 2 == 0 ? torus.side(port / 2) - 1 - coordinate : coordinate;
            counted[{port, before_wrap, rows++ % class_count}] += static_cast<double>(row.integer("flits"));
        });
        const auto links =
            ring_rates({.torus = torus, .local_fraction = 0.25, .local_radius = 1, .vcs = vcs, .routing = routing});
        BOOST_REQUIRE(counted.size() == links.size() * class_count);
        auto flits = counted.begin();
        for (const RingLink& link : links) {
            for (const double rate : link.rate) {
                const double expected = rate * link.per_node * run["unicast"]["messages"].get<double>();
                BOOST_TEST(std::abs(flits++->second - expected) <= 5 * std::sqrt(expected));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(zero_load_latency_is_that_of_a_lone_message_in_the_rtl) {
    for (const auto* network : {"--vc-depth 2", "--vc-depth 3", "--vc-depth 4", "--vc-depth 16 --port-model one"}) {
        for (const int flits : {1, 2, 9}) {
            const auto options = fmt::format("--torus 3 --local-fraction 1 --packet-flits {} {}", flits, network);
            const auto run = json("ouro run --traffic local --load 1e-5 --cycles 1e7 " + options);
            const auto model = json("ouro model --load 0 " + options);
            BOOST_TEST(model["latency"].get<double>() == run["unicast"]["latency"]["p50"].get<double>(), options);
        }
    }
}

BOOST_AUTO_TEST_CASE(latency_and_saturation_are_close_to_the_rtl_for_short_and_long_messages) {
    const auto study = json(
        "ouro sweep --torus 4x4 --traffic local --local-fraction 0.25 --packet-flits 2,16 --port-model all,one "
        "--warmup 1000 --cycles 6000");
    BOOST_TEST(study["curves"].size() == 4);
    for (const auto& curve : study["curves"]) {
        const double saturation = curve["saturation_load"].is_null() ? 1 : curve["saturation_load"].get<double>();
        BOOST_CHECK_CLOSE(curve["model_saturation_load"].get<double>(), saturation, 15);
        for (const auto& point : curve["points"]) {
            if (point["load"] > 0.6 * saturation) continue;
            BOOST_CHECK_CLOSE(point["model_latency"].get<double>(), point["latency"].get<double>(), 10);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_sweep_and_the_command_follow_the_vcs_and_the_routing) {
    const std::string shared = "--torus 8x8 --local-fraction 0 --packet-flits 1 --load 0.3";
    const auto study =
        json("ouro sweep --traffic local --vcs 4,6 --routing two-order,dimension-order --cycles 100 " + shared);
    std::set<double> latencies;
    for (const auto& curve : study["curves"]) {
        const auto model =
            json(fmt::format("ouro model --vcs {} --routing {} {}", curve["options"]["vcs"].get<std::string>(),
                             curve["options"]["routing"].get<std::string>(), shared));
        BOOST_CHECK_CLOSE(curve["points"][0]["model_latency"].get<double>(), model["latency"].get<double>(), 1e-6);
        latencies.insert(model["latency"].get<double>());
    }
    // In dimension order unicasts have two VCs and four either way.
    BOOST_TEST(latencies.size() == 3);
}

BOOST_AUTO_TEST_CASE(latency_rises_to_at_most_three_times_the_least_and_then_is_no_number) {
    for (const int flits : {1, 4, 64, 65536}) {
        const LocalityModel model({Torus({8, 8}), 0.25, 2, flits});
        double before = 0;
        for (int tenth = 0; tenth <= 10; ++tenth) {
            const double latency = model.latency(model.saturation_load() * (tenth / 10.0)).value();
            BOOST_TEST(latency > before);
            before = latency;
        }
        // Single flits run out of VCs before they have waited that long.
        BOOST_TEST(before <= 3 * model.zero_load_latency());
        if (flits > 1) BOOST_CHECK_CLOSE(before, 3 * model.zero_load_latency(), 1);
        BOOST_TEST(!model.latency(1.001 * model.saturation_load()));
        BOOST_TEST(model.saturation_load() * model.channel_load() < 1);
    }
}

BOOST_AUTO_TEST_CASE(the_command_says_saturated_past_saturation) {
    const std::string line = "ouro model --torus 16x16 --load 0.9";
    BOOST_TEST(shell(line).out.find("load 0.9: saturated") != std::string::npos);
    BOOST_TEST(json(line)["latency"].is_null());
    BOOST_TEST(json(line)["saturated"] == true);
}

BOOST_AUTO_TEST_CASE(traffic_with_nowhere_to_go_is_refused) {
    check_refused("ouro model --torus 1", "more than one node");
    check_refused("ouro model --torus 4x4 --local-radius 4", "lower the local radius");
    check_refused("ouro model --local-fraction 1.5", "--local-fraction");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace ouro
