#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <variant>

#include "nic/network_options.hpp"
#include "traffic/synthetic_traffic.hpp"
#include "traffic/trace.hpp"

namespace ouro {

struct TrafficRun {
    NetworkOptions network;
    std::variant<SyntheticOptions, Trace> traffic;
    std::uint64_t seed = 1;
};

/// Decides how long random traffic goes on. It has no other say in the run.
class Supervisor {
public:
    virtual ~Supervisor() = default;
    /// From 1, and later each time. None stops the sources.
    [[nodiscard]] virtual std::optional<Cycle> next_review() const = 0;
    /// Called once all cycles before `cycle` are over.
    virtual void review(Cycle cycle, const SyntheticTraffic& traffic, const FabricTotals& totals) = 0;
    /// A closed loop's request has its last reply.
    virtual void request_answered(Cycle created, Cycle answered) = 0;
};

/// Runs until the traffic has ended and the network is empty; only once in a process, as SystemC demands.
/// `observe` adds the caller's observers. A trace needs no supervisor.
/// Throws RunFailure.
FabricTotals simulate(const TrafficRun& run, const std::function<void(TorusNetwork&)>& observe,
                      Supervisor* supervisor = nullptr);

}  // namespace ouro
