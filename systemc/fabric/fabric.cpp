#include "fabric/fabric.hpp"

#include <fmt/format.h>

#include "fabric/probe.hpp"
#include "support/errors.hpp"

namespace ouro {
namespace {

std::unique_ptr<Routers> make_routers(const Torus& torus, const FabricOptions& options) {
    if (options.vc_depth < min_vc_depth || options.vc_depth > max_vc_depth) {
        throw BadInput(fmt::format("a VC holds {} to {} flits, not {}", min_vc_depth, max_vc_depth, options.vc_depth));
    }
    if (options.vcs != few_vcs && options.vcs != max_vcs) {
        throw BadInput(fmt::format("a link has {} or {} VCs, not {}", few_vcs, max_vcs, options.vcs));
    }
    if (options.hop_cycles < min_hop_cycles || options.hop_cycles > max_hop_cycles) {
        throw BadInput(
            fmt::format("a hop takes {} or {} cycles, not {}", min_hop_cycles, max_hop_cycles, options.hop_cycles));
    }
    if (options.link_cycles < 0 || options.link_cycles > max_link_cycles) {
        throw BadInput(fmt::format("a link has 0 to {} registers, not {}", max_link_cycles, options.link_cycles));
    }
    return options.wave ? make_traced_routers(torus, options) : make_fast_routers(torus, options);
}

/// Equal runs of routers, one a thread.
std::vector<Slice> make_slices(const Torus& torus, int threads) {
    const NodeSet none(torus.node_count());
    const int count = std::clamp(threads, 1, none.words());
    std::vector<Slice> slices;
    slices.reserve(count);
    for (int index = 0; index < count; ++index) {
        slices.push_back({index * none.words() / count, (index + 1) * none.words() / count, none});
    }
    return slices;
}

}  // namespace

int flit_bits() {
    return layout::flit_bits;
}

Fabric::Fabric(const Torus& torus, const FabricOptions& options)
    : torus_(torus),
      options_(options),
      routers_(make_routers(torus, options)),
      wires_(torus.node_count()),
      slices_(make_slices(torus, options.threads)),
      watchdog_(options),
      crew_(static_cast<int>(slices_.size()), [this](int index) { step_slice(index); }) {
    if (options.link_cycles > 0) link_registers_.emplace(torus, options.link_cycles);
    if (options.counts_link_events) link_counter_.emplace(torus);
}

void Fabric::step(Cycle cycle) {
    if (options_.wave) {
        wave_is_behind_ = !wires_.awake.empty() || !taps().empty();
        routers_->dump(cycle, wires_);
    }
    if (!options_.skip_idle_routers) {
        for (const Node node : torus_.nodes()) wires_.awake.add(node);
    }

    is_probing_ = !observers_.empty() || watchdog_.is_looking();
    step_routers();
    if (is_probing_) report_probes(cycle);
    copy_links();
    if (link_counter_) link_counter_->count(wires_);
    if (link_registers_) link_registers_->step(wires_);

    tapped_flits_ += taps().size();
    watchdog_.check(cycle, totals().buffer_writes + tapped_flits_);
}

void Fabric::step_routers() {
    // With less to do than this, handing the work out takes longer than doing it.
    constexpr int least_routers_for_threads = 32;
    if (slices_.size() > 1 && wires_.awake.size() >= least_routers_for_threads) return crew_.run();
    for (int index = 0; index < std::ssize(slices_); ++index) step_slice(index);
}

void Fabric::step_slice(int index) {
    slices_[index].taps.clear();
    routers_->step(wires_, slices_[index], is_probing_);
}

void Fabric::report_probes(Cycle cycle) {
    const Probes probes{torus_, cycle, routers_->read_probes(wires_.awake)};
    for (FabricObserver* observer : observers_) observer->probes_read(probes);
    if (watchdog_.is_looking()) watchdog_.probes_read(probes);
}

void Fabric::copy_links() {
    std::swap(wires_.links, wires_.next_links);
    Slice& first = slices_.front();
    for (Slice& slice : slices_) {
        wires_.awake.take(slice.woken, &slice == &first);
        if (&slice != &first) first.taps.insert(first.taps.end(), slice.taps.begin(), slice.taps.end());
    }
}

FabricTotals Fabric::totals() const {
    FabricTotals totals;
    for (const Slice& slice : slices_) {
        totals.flit_hops += slice.flit_hops;
        totals.router_steps += slice.router_steps;
    }
    totals.buffer_writes = totals.flit_hops + injected_flits_;
    if (link_counter_) totals.link_events = link_counter_->events();
    return totals;
}

}  // namespace ouro
