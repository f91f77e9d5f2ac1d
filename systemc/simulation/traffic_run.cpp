#include "simulation/traffic_run.hpp"

#include "support/errors.hpp"
#include "traffic/payloads.hpp"
#include "traffic/trace_player.hpp"

namespace ouro {
namespace {

/// Calls the supervisor between the network's step in one cycle and the cores' turn in the next.
class Reviews : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(Reviews);
    Reviews(const sc_core::sc_module_name& name, TorusNetwork& network, SyntheticTraffic& traffic,
            Supervisor& supervisor)
        : sc_module(name), network_(network), traffic_(traffic), supervisor_(supervisor) {
        traffic.answered = std::bind_front(&Supervisor::request_answered, &supervisor);
        SC_METHOD(review);
    }

private:
    void review() {
        if (cycle_) supervisor_.review(*cycle_, traffic_, network_.totals());
        cycle_ = supervisor_.next_review();
        if (!cycle_) return traffic_.stop();
        next_trigger(network_.duration(*cycle_) - network_.duration(1) / 4 - sc_core::sc_time_stamp());
    }

    TorusNetwork& network_;
    SyntheticTraffic& traffic_;
    Supervisor& supervisor_;
    std::optional<Cycle> cycle_;
};

}  // namespace

FabricTotals simulate(const TrafficRun& run, const std::function<void(TorusNetwork&)>& observe,
                      Supervisor* supervisor) {
    TorusNetwork network("network", run.network);
    observe(network);
    if (const auto* trace = std::get_if<Trace>(&run.traffic)) {
        TracePlayer player("traffic", network, *trace, run.seed);
        network.run();
    } else {
        SyntheticTraffic traffic("traffic", network, std::get<SyntheticOptions>(run.traffic), run.seed);
        Reviews reviews("reviews", network, traffic, *supervisor);
        network.run();
    }
    return network.totals();
}

}  // namespace ouro
