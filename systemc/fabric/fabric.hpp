#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fabric/crew.hpp"
#include "fabric/fabric_observer.hpp"
#include "fabric/fabric_options.hpp"
#include "fabric/link_counter.hpp"
#include "fabric/link_registers.hpp"
#include "fabric/routers.hpp"
#include "fabric/watchdog.hpp"

namespace ouro {

/// The RTL routers of a torus and the links between them, seen from the nodes.
///
/// In each cycle, read `taps`, `inject` where a port is ready, then `step`.
class Fabric {
public:
    /// The torus outlives the fabric.
    Fabric(const Torus& torus, const FabricOptions& options);

    void observe(FabricObserver& observer) { observers_.push_back(&observer); }

    /// The flits that routers deliver in this cycle, by node and port.
    [[nodiscard]] std::span<const TappedFlit> taps() const { return slices_.front().taps; }
    /// Bit `max_vcs` * port + vc promises to take a flit of that VC two cycles from now. It stays until changed.
    void set_tap_ready(Node node, std::uint64_t ready) { wires_.locals[number(node)].tap_ready = ready; }

    /// Bit `port` is set where an injection port takes a flit in this cycle.
    [[nodiscard]] std::uint32_t injection_ready(Node node) const { return wires_.locals[number(node)].inject_ready; }
    /// A port takes one packet at a time, whole.
    void inject(Node node, Port port, const Flit& flit) {
        LocalWires& local = wires_.locals[number(node)];
        local.inject |= static_cast<std::uint32_t>(flit.control() << (number(port) * layout::inject_bits));
        local.inject_data[number(port)] = flit.data;
        wires_.awake.add(node);
        ++injected_flits_;
    }

    /// Ends `cycle` with a clock edge. Throws NetworkFailure on a deadlock.
    void step(Cycle cycle);
    /// While it is, steps change nothing and may be left out.
    [[nodiscard]] bool idle() const { return taps().empty() && wires_.awake.empty() && !wave_is_behind_; }

    [[nodiscard]] FabricTotals totals() const;

private:
    void step_routers();
    void step_slice(int index);
    void report_probes(Cycle cycle);
    void copy_links();

    const Torus& torus_;
    FabricOptions options_;
    std::unique_ptr<Routers> routers_;
    std::optional<LinkRegisters> link_registers_;
    std::optional<LinkCounter> link_counter_;
    Wires wires_;
    std::vector<Slice> slices_;
    std::vector<FabricObserver*> observers_;
    Watchdog watchdog_;
    std::uint64_t injected_flits_ = 0;
    std::uint64_t tapped_flits_ = 0;
    bool is_probing_ = false;
    bool wave_is_behind_ = false;  ///< A waveform needs one more step to show the routers at rest.
    Crew crew_;
};

}  // namespace ouro
