#include "nic/torus_network.hpp"

#include <fmt/format.h>

#include <boost/scope_exit.hpp>
#include <deque>

#include "fabric/network_failure.hpp"
#include "nic/axis_limits.hpp"
#include "nic/axis_nic.hpp"
#include "nic/model_objects.hpp"
#include "nic/node_nic.hpp"
#include "support/text.hpp"

namespace ouro {

/// The one process that steps NICs and routers.
class TorusNetwork::Parts : public sc_core::sc_module, public NicClock {
public:
    SC_HAS_PROCESS(Parts);

    Parts(const sc_core::sc_module_name& name, NetworkOptions network_options, const sc_core::sc_time& clock_period)
        : sc_module(name), options(std::move(network_options)), period(clock_period), half_period(clock_period / 2) {
        if (period == sc_core::SC_ZERO_TIME) {
            throw BadInput(fmt::format("a network's clock period must be at least SystemC's time resolution, {}",
                                       sc_core::sc_get_time_resolution().to_string()));
        }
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

    void run() {
        if (failure_) std::rethrow_exception(failure_);
        // SystemC's clock may run out before `last_cycle` does, if the period is long.
        const Cycle limit = std::min<Cycle>(options.max_cycles, sc_core::sc_max_time().value() / period.value() - 1);
        const sc_core::sc_time end = std::max(duration(limit) + half_period, sc_core::sc_time_stamp());
        is_stopped_ = false;
        is_in_run_ = true;
        BOOST_SCOPE_EXIT_ALL(this) {
            is_in_run_ = false;
        };
        sc_core::sc_start(end - sc_core::sc_time_stamp(), sc_core::SC_EXIT_ON_STARVATION);

        if (failure_) std::rethrow_exception(failure_);
        if (is_stopped_ || sc_core::sc_get_status() == sc_core::SC_STOPPED || !sc_core::sc_pending_activity()) return;
        // Work that is due before the end was left by `sc_pause`.
        if (sc_core::sc_time_stamp() + sc_core::sc_time_to_pending_activity() >= end) throw past_limit(limit);
    }

    static void stop() {
        if (Parts* runner = network_in_run()) runner->is_stopped_ = true;
        if (sc_core::sc_get_status() == sc_core::SC_RUNNING) sc_core::sc_pause();
    }

    void fail(std::exception_ptr cause) override {
        if (sc_core::sc_get_status() != sc_core::SC_RUNNING) std::rethrow_exception(cause);
        Parts* runner = network_in_run();
        if (runner == nullptr) return report(cause);
        if (!runner->failure_) runner->failure_ = std::move(cause);
        sc_core::sc_pause();
    }

    [[nodiscard]] sc_core::sc_time duration(Cycle cycles) const {
        return sc_core::sc_time::from_value(cycles * period.value());
    }

    const NetworkOptions options;
    const sc_core::sc_time period;
    const sc_core::sc_time half_period;
    Fabric fabric{options.torus, options.fabric};
    Ledger ledger{options.torus};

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

    /// The network whose `run` started the simulation. None, if the model called `sc_start` itself.
    static Parts* network_in_run() {
        const auto networks = model_objects<Parts>();
        const auto found = std::ranges::find_if(networks, &Parts::is_in_run_);
        return found == networks.end() ? nullptr : *found;
    }

    void report(const std::exception_ptr& cause) const try {
        std::rethrow_exception(cause);
    } catch (const std::exception& error) {
        SC_REPORT_ERROR("/Ouro/failure", fmt::format("{}: {}", get_parent_object()->name(), error.what()).c_str());
    }

    [[nodiscard]] RunFailure past_limit(Cycle limit) const {
        return RunFailure{fmt::format("the run has not ended at its limit of {}, with {} under way",
                                      counted(limit, "cycle"), counted(ledger.unfinished(), "message"))};
    }

    [[nodiscard]] bool has_endpoints() const { return options.port_model == PortModel::axis; }

    void start_clock() {
        if (std::exchange(is_clocked_, true)) return;
        const auto time = sc_core::sc_time_stamp().value();
        cycle_ = (time + period.value() - half_period.value()) / period.value();
        clock_.notify(sc_core::sc_time::from_value(cycle_ * period.value() + half_period.value() - time));
    }

    void on_clock() try {
        if (cycle_ >= options.max_cycles) throw past_limit(options.max_cycles);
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

    FirstHop first_hop_{options.torus, options.fabric};
    NicContext context_{options, fabric, first_hop_, ledger};
    Nics<NodeNic> nics_;
    Nics<AxisNic> endpoints_;
    sc_core::sc_event clock_;
    bool is_clocked_ = false;
    Cycle cycle_ = 0;  ///< The next to be stepped.
    bool is_in_run_ = false;
    bool is_stopped_ = false;
    std::exception_ptr failure_;  ///< The first of any network in the model, during this one's `run`.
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
    return parts_->duration(cycles);
}

void TorusNetwork::run() {
    parts_->run();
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
