#include "FastRouter1.h"
#include "FastRouter2.h"
#include "FastRouter3.h"
#include "fabric/router_array.hpp"

namespace ouro {

std::unique_ptr<Routers> make_fast_routers(const Torus& torus, const FabricOptions& options) {
    if (torus.dimensions() == 1) return std::make_unique<RouterArray<FastRouter1>>(torus, options);
    if (torus.dimensions() == 2) return std::make_unique<RouterArray<FastRouter2>>(torus, options);
    return std::make_unique<RouterArray<FastRouter3>>(torus, options);
}

}  // namespace ouro
