#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "commands/sandbox.hpp"

BOOST_FIXTURE_TEST_SUITE(throughput, ouro::test::Sandbox)

// BookSim's figures are those of `scripts/bench --throughput`, as in docs/benchmarks.md.
BOOST_AUTO_TEST_CASE(each_pattern_carries_at_least_booksims_load_and_15_percent_more_on_average) {
    struct Case {
        const char* pattern;
        double latency_cap;
        double booksim_load;
        double load;
    };
    const std::array<Case, 7> cases{{{"uniform", 60, 0.36, 0.40},
                                     {"transpose", 60, 0.20, 0.21},
                                     {"bitcomp", 60, 0.30, 0.44},
                                     {"bitrev", 60, 0.16, 0.17},
                                     {"shuffle", 60, 0.18, 0.22},
                                     {"tornado", 78, 0.14, 0.14},
                                     {"neighbor", 42, 0.74, 0.92}}};
    double product = 1;
    for (const Case& tried : cases) {
        const auto result = json(fmt::format(
            "ouro run --torus 8x8 --port-model one --cycles 6000 --traffic {} --load {}", tried.pattern, tried.load));
        BOOST_TEST(!result["saturated"].get<bool>(), tried.pattern << " is saturated");
        BOOST_TEST(result["unicast"]["latency"]["mean"].get<double>() <= tried.latency_cap, tried.pattern);
        product *= tried.load / tried.booksim_load;
    }
    BOOST_TEST(std::pow(product, 1.0 / cases.size()) >= 1.15);
}

BOOST_AUTO_TEST_CASE(threads_change_no_result) {
    const std::string run = "ouro run --torus 16x13 --load 0.1 --multicast-fraction 0.01 --warmup 100 --cycles 300";
    const auto alone = json(run);
    BOOST_TEST(json(run + " --threads 2") == alone);
    BOOST_TEST(json(run + " --threads 3") == alone);
}

BOOST_AUTO_TEST_SUITE_END()
