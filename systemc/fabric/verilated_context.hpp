#pragma once

#include <verilated.h>

namespace ouro {

/// A context without Verilator's own thread pool, which our models never use and which would not survive a fork.
struct SerialContext : VerilatedContext {
    SerialContext() { threads(1); }
};

}  // namespace ouro
