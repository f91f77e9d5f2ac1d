// Tables of energy costs.
#include "energy/energy.hpp"

#include <cassert>
#include <cmath>

#include "harness.hpp"

namespace ouro {
namespace {

void fuzz(std::string_view input) {
    if (const auto costs = accepted([&] { return read_energy_costs(file_holding(input)); })) {
        for (const double cost : *costs) assert(std::isfinite(cost) && cost >= 0);
    }
}

const Fuzzer fuzzer(fuzz);

}  // namespace
}  // namespace ouro
