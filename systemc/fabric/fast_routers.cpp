#include "FastRouter1Hop2.h"
#include "FastRouter1Hop3.h"
#include "FastRouter2Hop2.h"
#include "FastRouter2Hop3.h"
#include "FastRouter3Hop2.h"
#include "FastRouter3Hop3.h"
#include "fabric/router_array.hpp"

namespace ouro {
namespace {

template <typename Hop2, typename Hop3>
std::unique_ptr<Routers> make_array(const Torus& torus, const FabricOptions& options) {
    if (options.hop_cycles == min_hop_cycles) return std::make_unique<RouterArray<Hop2>>(torus, options);
    return std::make_unique<RouterArray<Hop3>>(torus, options);
}

}  // namespace

std::unique_ptr<Routers> make_fast_routers(const Torus& torus, const FabricOptions& options) {
    if (torus.dimensions() == 1) return make_array<FastRouter1Hop2, FastRouter1Hop3>(torus, options);
    if (torus.dimensions() == 2) return make_array<FastRouter2Hop2, FastRouter2Hop3>(torus, options);
    return make_array<FastRouter3Hop2, FastRouter3Hop3>(torus, options);
}

}  // namespace ouro
