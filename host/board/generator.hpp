#pragma once

#include <cstdint>

#include "topology/torus.hpp"
#include "traffic/trace.hpp"

namespace ouro {

/// The messages that the generators of a board make, as rtl/fpga/ouro_generator.sv has it. If the two differ, so do
/// the board's deliveries and the simulation's.
Trace generated_trace(const Torus& torus, int messages_per_node, std::uint32_t seed);

}  // namespace ouro
