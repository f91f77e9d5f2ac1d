#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <tuple>

#include "commands/sandbox.hpp"

BOOST_FIXTURE_TEST_SUITE(throughput, ouro::test::Sandbox)

// The loads are a step below those that docs/benchmarks.md gives for Ouro, and the caps are those given there.
BOOST_AUTO_TEST_CASE(each_pattern_carries_its_published_load_with_one_port) {
    for (const auto& [pattern, load, latency_cap] : {std::tuple{"uniform", 0.66, 60},
                                                     {"transpose", 0.44, 60},
                                                     {"bitcomp", 0.40, 60},
                                                     {"bitrev", 0.23, 60},
                                                     {"shuffle", 0.29, 60},
                                                     {"tornado", 0.21, 78},
                                                     {"neighbor", 0.93, 42}}) {
        const auto result = json(
            fmt::format("ouro run --port-model one --warmup 1000 --cycles 4000 --traffic {} --load {}", pattern, load));
        BOOST_TEST_REQUIRE(!result["saturated"].get<bool>(), pattern << " is saturated");
        BOOST_TEST(result["unicast"]["latency"]["mean"].get<double>() <= latency_cap, pattern);
    }
}

BOOST_AUTO_TEST_CASE(threads_change_no_result) {
    const std::string run = "ouro run --torus 16x13 --load 0.1 --multicast-fraction 0.01 --warmup 100 --cycles 300";
    const auto alone = json(run);
    BOOST_TEST(json(run + " --threads 2") == alone);
    BOOST_TEST(json(run + " --threads 3") == alone);
}

BOOST_AUTO_TEST_SUITE_END()
