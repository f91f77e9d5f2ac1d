#pragma once

#include <cstdint>
#include <span>

// What a verilated model offers the benches. scripts/regress compiles each model into a shared library, so one build
// of a bench serves every parameter set, variant and mutant, and an edit of the RTL recompiles nothing else.

namespace ouro::tb {

/// A port of a model, low bits first. Bits beyond its width must stay zero.
using Pin = std::span<std::uint8_t>;

/// The ports of ouro_router, but for the clock.
struct RouterPins {
    Pin rst, place, label, neighbours, credits;
    Pin link_in, link_data_in, link_out, link_data_out;
    Pin inject, inject_data, inject_ready;
    Pin tap, tap_data, tap_ready;
    Pin idle, probe_enable, probe;
};

struct RouterParameters {
    int dimensions;
    int flit_bits;
    int depth;
    int vcs;
    int hop_cycles;
};

struct BankOptions {
    std::span<const char* const> names;  ///< One for each router.
    int seed;                            ///< Of the state that they power up in.
    int mutant;                          ///< For a model that holds mutants; 0 is the original.
    const char* wave;                    ///< An FST file, or null.
};

/// The routers of one run.
class RouterBank {
public:
    virtual ~RouterBank() = default;
    virtual RouterPins pins(int router) = 0;
    /// Returns false if an assertion of the RTL failed, which Verilator has then printed.
    [[nodiscard]] virtual bool clock(int router) = 0;
    /// Adds a cycle to the waveform, once its inputs are set.
    virtual void dump(std::uint64_t cycle) = 0;
};

/// A router's library exports one as `ouro_router_plugin`.
struct RouterPlugin {
    RouterParameters parameters;
    RouterBank* (*make_bank)(const BankOptions&);
};

/// The inputs of ouro_routes.
struct RouteQuestion {
    int dimensions;
    std::uint64_t place;
    std::uint16_t label;
    const void* neighbours;
    bool multicast;
    bool injected;
    int from_port;
    int from_class;
    std::uint32_t flit;
};

struct RouteAnswer {
    bool forward;
    int port;
    int vc_class;
};

struct ClassVcs {
    unsigned vcs;  ///< A bit for each VC that the class may take.
    int escape;
};

/// The library of ouro_routes exports one as `ouro_routes_plugin`.
struct RoutesPlugin {
    RouteAnswer (*ask)(const RouteQuestion&);
    ClassVcs (*vcs_of)(int vc_class, bool four_vcs);
};

}  // namespace ouro::tb
