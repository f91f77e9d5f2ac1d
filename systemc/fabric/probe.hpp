#pragma once

#include <cstdint>
#include <span>

#include "fabric/fabric_observer.hpp"

namespace ouro {

/// Tells observers what one port's `probe_o` says.
void report_probe(const Torus& torus, Cycle cycle, Node node, Port port, std::uint64_t probe,
                  std::span<FabricObserver* const> observers);

}  // namespace ouro
