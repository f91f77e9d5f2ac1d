#include "nic/torus_network.hpp"

#include <fmt/format.h>

#include <deque>

#include "fabric/network_failure.hpp"
#include "nic/axis_limits.hpp"
#include "nic/axis_nic.hpp"
#include "nic/node_nic.hpp"
#include "support/text.hpp"

namespace ouro {

/// The one process that steps NICs and routers.
class TorusNetwork::Parts : public sc_core::sc_module, public NicClock {
public:
    SC_HAS_PROCESS(Parts);

    Parts(const sc_core::sc_module_name& name, NetworkOptions network_options, const sc_core::sc_time& clock_period)
        : sc_module(name), options(std::move(network_options)), period(clock_period), half_period(clock_period / 2) {
        check_axis_limits(options);
        for (const Node node : options.torus.nodes()) {
            if (has_endpoints()) {
                endpoints_.all.emplace_back(context_, *this, node);
            } else {
                nics_.all.emplace_back(context_, *this, node);
            }
        }
        SC_METHOD(on_clock);
        sensitive << clock_;
        dont_initialize();
    }

    [[nodiscard]] Cycle now() const override { return sc_core::sc_time_stamp().value() / period.value(); }

    void wake(NodeNic& nic) override {
        nics_.awake.push_back(&nic);
        start_clock();
    }

    void wake(AxisNic& nic) override {
        endpoints_.awake.push_back(&nic);
        start_clock();
    }

    [[nodiscard]] Nic& nic(Node node) {
        if (has_endpoints()) return endpoints_.all.at(number(node));
        return nics_.all.at(number(node));
    }

    void notify_next_cycle(sc_core::sc_event& event) const override { event.notify(period - half_period); }

    void stop() {
        is_stopped = true;
        if (sc_core::sc_get_status() == sc_core::SC_RUNNING) sc_core::sc_pause();
    }

    void fail(std::exception_ptr cause) override {
        if (!failure) failure = std::move(cause);
        stop();
    }

    const NetworkOptions options;
    const sc_core::sc_time period;
    const sc_core::sc_time half_period;
    Fabric fabric{options.torus, options.fabric};
    Ledger ledger{options.torus};
    bool is_stopped = false;
    std::exception_ptr failure;

private:
    template <typename SomeNic>
    struct Nics {
        std::deque<SomeNic> all;
        std::vector<SomeNic*> awake;

        /// Returns whether any has work for the next cycle.
        bool step(Cycle cycle, std::span<const TappedFlit> taps) {
            for (const TappedFlit& tapped : taps) all[number(tapped.node)].accept(cycle, tapped);
            std::erase_if(awake, [&](SomeNic* one) { return !one->step(cycle); });
            return !awake.empty();
        }
    };

    [[nodiscard]] bool has_endpoints() const { return options.port_model == PortModel::axis; }

    void start_clock() {
        if (std::exchange(is_clocked_, true)) return;
        const auto time = sc_core::sc_time_stamp().value();
        cycle_ = (time + period.value() - half_period.value()) / period.value();
        clock_.notify(sc_core::sc_time::from_value(cycle_ * period.value() + half_period.value() - time));
    }

    void on_clock() try {
        const bool has_work =
            has_endpoints() ? endpoints_.step(cycle_, fabric.taps()) : nics_.step(cycle_, fabric.taps());
        fabric.step(cycle_);

        is_clocked_ = has_work || !fabric.idle();
        if (!is_clocked_) return ledger.check_nothing_is_lost(cycle_);
        ++cycle_;
        clock_.notify(period);
    } catch (const std::exception&) {
        fail(std::current_exception());
    }

    FirstHop first_hop_{options.torus};
    NicContext context_{options, fabric, first_hop_, ledger};
    Nics<NodeNic> nics_;
    Nics<AxisNic> endpoints_;
    sc_core::sc_event clock_;
    bool is_clocked_ = false;
    Cycle cycle_ = 0;  ///< The next to be stepped.
};

TorusNetwork::TorusNetwork(const sc_core::sc_module_name& name, const NetworkOptions& options,
                           const sc_core::sc_time& period)
    : sc_module(name), parts_(std::make_unique<Parts>("parts", options, period)) {}

TorusNetwork::~TorusNetwork() = default;

const NetworkOptions& TorusNetwork::options() const {
    return parts_->options;
}

Nic& TorusNetwork::nic(Node node) {
    return parts_->nic(node);
}

void TorusNetwork::observe(NicObserver& observer) {
    parts_->ledger.observe(observer);
}

void TorusNetwork::observe(FabricObserver& observer) {
    parts_->fabric.observe(observer);
}

Cycle TorusNetwork::now() const {
    return parts_->now();
}

sc_core::sc_time TorusNetwork::duration(Cycle cycles) const {
    return sc_core::sc_time::from_value(cycles * parts_->period.value());
}

void TorusNetwork::run() {
    // SystemC's clock may run out before `last_cycle` does, if the period is long.
    const Cycle limit =
        std::min<Cycle>(options().max_cycles, sc_core::sc_max_time().value() / parts_->period.value() - 1);
    parts_->is_stopped = false;
    sc_core::sc_start(duration(limit) + parts_->half_period - sc_core::sc_time_stamp(), sc_core::SC_EXIT_ON_STARVATION);
    if (parts_->failure) std::rethrow_exception(parts_->failure);
    if (!parts_->is_stopped && sc_core::sc_pending_activity()) {
        throw RunFailure(fmt::format("the run has not ended at its limit of {}, with {} under way",
                                     counted(limit, "cycle"), counted(unfinished_messages(), "message")));
    }
}

void TorusNetwork::stop() {
    parts_->stop();
}

void TorusNetwork::fail(std::exception_ptr failure) {
    parts_->fail(std::move(failure));
}

FabricTotals TorusNetwork::totals() const {
    return parts_->fabric.totals();
}

std::uint64_t TorusNetwork::unfinished_messages() const {
    return parts_->ledger.unfinished();
}

}  // namespace ouro
