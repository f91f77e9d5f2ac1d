#pragma once

#include <string>

#include "simulation/multicast_result.hpp"
#include "topology/plan.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// An SVG document: the packets of one multicast on the labelled torus.
std::string worm_picture(const Torus& torus, Plan plan, const MulticastResult& result);

}  // namespace ouro
