// The assembly that the compiler wrappers make count. A program's inline assembly may put any text there.
#include <cassert>

#include "harness.hpp"
#include "mpi/assembler/counting.hpp"

namespace ouro {
namespace {

void fuzz(std::string_view input) {
    assert(mpi::with_counting(input).find(mpi::countdown_section) != std::string::npos);
}

const Fuzzer fuzzer(fuzz);

}  // namespace
}  // namespace ouro
