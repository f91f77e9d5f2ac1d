#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace ouro::tb {

/// A verilated ouro_torus or ouro_axi_torus, which scripts/regress compiles into a shared library.
class Top {
public:
    struct Port {
        std::string_view name;
        std::span<std::uint8_t> bytes;  ///< Low bits first.
        int bits;
        bool is_output;
    };

    virtual ~Top() = default;
    virtual std::vector<Port> ports() = 0;
    virtual void evaluate() = 0;
    /// Adds this moment to the waveform, if there is one.
    virtual void dump(std::uint64_t picoseconds) = 0;
};

/// The library exports one as `ouro_make_top`. `seed` decides the state at power-up, and `wave` may be null.
using MakeTop = Top*(int seed, int mutant, const char* wave);

}  // namespace ouro::tb
