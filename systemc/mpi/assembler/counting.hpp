#pragma once

#include <string>
#include <string_view>

namespace ouro::mpi {

/// Each executable or shared library that counts has its one countdown in this section.
inline constexpr std::string_view countdown_section = ".ouro_countdown";

/// Makes each basic block of a compiler's x86-64 assembly take its instructions off the countdown, and call
/// `ouro_tick` when that runs out. Registers, flags that matter and the stack stay as they were.
std::string with_counting(std::string_view assembly);

}  // namespace ouro::mpi
