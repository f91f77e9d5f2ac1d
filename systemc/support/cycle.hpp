#pragma once

#include <cstdint>

namespace ouro {

/// Clock cycles since reset.
using Cycle = std::uint64_t;

/// The last cycle of any run. SystemC counts picoseconds in 64 bits, so this leaves room for a clock of 100 MHz.
inline constexpr Cycle last_cycle = 1'000'000'000'000'000;

}  // namespace ouro
