#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <systemc>

#include "fabric/fabric_observer.hpp"
#include "nic/network_options.hpp"
#include "nic/nic.hpp"
#include "nic/nic_observer.hpp"

namespace ouro {

/// The RTL routers of a torus, with a NIC at every node.
///
/// Cores act at whole multiples of the clock period; the network steps half a period later, and only while it has
/// work. It checks that each message arrives once, whole and where it should, and that flits keep moving.
class TorusNetwork : public sc_core::sc_module {
public:
    TorusNetwork(const sc_core::sc_module_name& name, const NetworkOptions& options,
                 const sc_core::sc_time& period = {1, sc_core::SC_NS});
    ~TorusNetwork() override;

    [[nodiscard]] const NetworkOptions& options() const;
    [[nodiscard]] const Torus& torus() const { return options().torus; }
    [[nodiscard]] Nic& nic(Node node);

    /// Observers are added before the run, and outlive it.
    void observe(NicObserver& observer);
    void observe(FabricObserver& observer);

    [[nodiscard]] Cycle now() const;
    /// How long `cycles` take, for `wait` and `next_trigger`.
    [[nodiscard]] sc_core::sc_time duration(Cycle cycles) const;

    /// `sc_start`, until nothing is left to do or the model stops or pauses. Throws the first failure of any network
    /// in the model: RunFailure for a wrong delivery, a deadlock, or work left at `max_cycles`.
    void run();
    /// Pauses the simulation, so that `run` or `sc_start` returns.
    void stop();
    /// Ends the run, and makes `run` throw `failure` as it is, where SystemC would turn a process's own exception into
    /// a report. Under plain `sc_start` it is such a report: an error of the type "/Ouro/failure".
    void fail(std::exception_ptr failure);

    [[nodiscard]] FabricTotals totals() const;
    /// Messages that were sent and have not reached all their destinations.
    [[nodiscard]] std::uint64_t unfinished_messages() const;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ouro
