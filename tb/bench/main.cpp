// One run of a bench, for scripts/regress. Prints its flit-hops, or why it failed.
#include <fmt/format.h>

#include <map>

#include "bench/bench.hpp"
#include "models/rtl_routing.hpp"
#include "support/errors.hpp"

int main(int argc, char** argv) try {
    using namespace ouro::tb;
    constexpr ouro::Cycle cycles_before_failure = 200;
    const std::map<std::string, BenchKind> kinds{
        {"router", BenchKind::router}, {"torus", BenchKind::torus}, {"soak", BenchKind::soak}};
    if (argc < 8 || argc > 9 || !kinds.contains(argv[3])) {
        throw ouro::BadInput(
            "usage: ouro_bench ROUTER.so ROUTES.so router|torus|soak SEED EPISODES MUTANT REFEREE [WAVE]");
    }
    BenchOptions options{load_router(argv[1]), load_routes(argv[2]), kinds.at(argv[3]),      std::stoi(argv[4]),
                         std::stoi(argv[5]),   std::stoi(argv[6]),   std::stoi(argv[7]) != 0};
    const Verdict verdict = run_bench(options);
    if (argc == 9) {
        options.wave = argv[8];
        if (verdict.failure) options.wave_from = verdict.cycle - std::min(verdict.cycle, cycles_before_failure);
        run_bench(options);
    }
    fmt::print("{}\n", verdict.failure.value_or(fmt::format("{} flit-hops", verdict.flit_hops)));
    return verdict.failure ? 1 : 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "ouro_bench: {}\n", error.what());
    return 2;
}
