#pragma once

#include <memory>
#include <span>

#include "fabric/fabric_options.hpp"
#include "fabric/wires.hpp"

namespace ouro {

struct PortProbe;

/// One verilated router per node, just out of reset. This hides which of the compiled models they are.
class Routers {
public:
    virtual ~Routers() = default;

    /// Clocks the slice's routers that are awake. Different slices may be stepped at the same time.
    virtual void step(Wires& wires, Slice& slice, bool probing) = 0;
    /// After a step with `probing`: the probes of the routers that it clocked, where they say anything.
    virtual std::span<const PortProbe> read_probes(const NodeSet& clocked) = 0;
    /// Before a step: adds this cycle to the waveform, if there is one.
    virtual void dump(Cycle /*cycle*/, Wires& /*wires*/) {}
};

std::unique_ptr<Routers> make_fast_routers(const Torus& torus, const FabricOptions& options);
std::unique_ptr<Routers> make_traced_routers(const Torus& torus, const FabricOptions& options);

}  // namespace ouro
