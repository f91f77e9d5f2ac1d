#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "support/cycle.hpp"
#include "topology/torus.hpp"

class VerilatedContext;
class VerilatedFstC;

namespace ouro {

/// Cycle n starts at n ns, with a rising edge, whatever the simulation's own clock.
inline constexpr std::uint64_t wave_picoseconds_per_cycle = 1000;

/// A waveform takes memory for each signal of each router that it shows.
inline constexpr int max_wave_nodes = 1024;

struct CycleRange {
    Cycle first;
    Cycle last;  ///< Inclusive.
};

/// A traced model that a waveform shows beside the routers.
class WaveGuest {
public:
    virtual ~WaveGuest() = default;
    virtual void trace(VerilatedFstC& file) = 0;
    /// Sets the inputs of this cycle, or of one in which nothing happens. Returns whether a clock edge would matter.
    virtual bool drive(bool is_at_rest) = 0;
    virtual void set_clock(bool level) = 0;
};

/// The FST file of a run, for a program that steers it. It may outlive the fabric.
class Waveform {
public:
    virtual ~Waveform() = default;

    /// Before the first cycle. A guest is built in the waveform's context.
    virtual VerilatedContext& context() = 0;
    virtual void add(std::unique_ptr<WaveGuest> guest) = 0;
    /// In place of the options' own, if called before the first cycle is dumped.
    virtual void set_file(const std::filesystem::path& file) = 0;
    /// In place of the options' own, for the cycles that are still to come. After the last one, dumping costs
    /// no more time.
    virtual void set_window(CycleRange window, bool is_last) = 0;
    /// Completes the file, and returns the cycles that it shows. If the run never got to the window, that is the one
    /// cycle at which it stopped. Throws RunFailure if the file could not be written whole.
    virtual CycleRange close() = 0;
};

/// A router's place in the file's hierarchy: "node27_x3_y3.ouro_router".
std::string wave_scope(const Torus& torus, Node node);

}  // namespace ouro
