// Prints how long `balanced` takes to plan, and how much shorter its worms are than those of `multipath`.
#include <fmt/format.h>

#include <ctime>

#include "topology/samples.hpp"

namespace ouro::test {
namespace {

void measure(const Torus& torus, int destinations, int samples) {
    std::mt19937 random(1);
    double multipath_hops = 0;
    double balanced_hops = 0;
    double microseconds = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const auto multicast = random_multicast(torus, destinations, random);
        multipath_hops += longest_worm(torus, Plan::multipath, multicast);
        const std::clock_t start = std::clock();
        balanced_hops += longest_worm(torus, Plan::balanced, multicast);
        microseconds += 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    fmt::print("{:>9} {:>12} {:>9.1f} {:>8.1f} {:>12.0f}\n", torus.name(), destinations, multipath_hops / samples,
               balanced_hops / samples, microseconds / samples);
}

}  // namespace
}  // namespace ouro::test

int main() {
    using ouro::Torus;
    using ouro::test::measure;
    fmt::print("    torus destinations multipath balanced microseconds\n");
    measure(Torus({8, 8}), 16, 4000);
    measure(Torus({8, 8}), 63, 1000);
    measure(Torus({32, 32}), 1023, 40);
    measure(Torus({64, 64}), 4095, 10);
    measure(Torus({16, 16, 16}), 4095, 10);
    measure(Torus({64, 16, 4}), 4095, 10);
}
