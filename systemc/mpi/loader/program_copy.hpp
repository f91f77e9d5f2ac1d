#pragma once

#include <cstddef>

#include "mpi/loader/program_file.hpp"

namespace ouro::mpi {

/// Loads copy number `copy` of a program, with globals of its own, for good; returns its base. None of its code runs.
/// A debugger finds symbols only in a copy `with_symbols`. Throws BadInput.
std::byte* load_copy(const ProgramFile& program, int copy, bool with_symbols);

}  // namespace ouro::mpi
