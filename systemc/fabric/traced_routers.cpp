// The fast routers do the simulating, with or without a waveform. Each node that is dumped has a traced twin, which
// gets the same inputs and whose outputs go nowhere: so a waveform changes no result, and other nodes cost nothing.
#include <fmt/format.h>
#include <verilated_fst_c.h>

#include <algorithm>
#include <bitset>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "TracedRouter1Hop2.h"
#include "TracedRouter1Hop3.h"
#include "TracedRouter2Hop2.h"
#include "TracedRouter2Hop3.h"
#include "TracedRouter3Hop2.h"
#include "TracedRouter3Hop3.h"
#include "fabric/probe.hpp"
#include "fabric/routers.hpp"
#include "fabric/verilated_context.hpp"
#include "fabric/verilated_ports.hpp"
#include "fabric/waveform.hpp"
#include "support/errors.hpp"
#include "support/interruption.hpp"

namespace ouro {
namespace {

/// "node27_x3_y3".
std::string instance_name(const Torus& torus, Node node) {
    std::string name = fmt::format("node{}", number(node));
    for (int axis = 0; axis < torus.dimensions(); ++axis) {
        name += fmt::format("_{}{}", "xyz"[axis], torus.coordinates(node)[axis]);
    }
    return name;
}

/// A traced router, between two rising edges.
template <typename Model>
class Twin {
public:
    Twin(VerilatedContext& context, const Torus& torus, Node node, const FabricOptions& options)
        : node_(node), model_(std::make_unique<Model>(&context, instance_name(torus, node).c_str())) {
        tie_straps(*model_, straps_of(torus, node, options));
        model_->probe_i = 1;
        model_->rst_i = 1;
        drive({}, {});
        // The probe has no reset, and needs a second edge to see that of the rest.
        for (const bool level : {false, true, false, true}) set_clock(level);
        model_->rst_i = 0;
    }

    [[nodiscard]] Node node() const { return node_; }
    void trace(VerilatedFstC& file) { model_->trace(&file, 99); }

    void drive(const LinkWires& links, const LocalWires& local) { drive_inputs(*model_, links, local); }

    void set_clock(bool level) {
        model_->clk_i = level;
        model_->eval();
    }

private:
    Node node_;
    std::unique_ptr<Model> model_;
};

class TwinsWaveform : public Waveform {
public:
    /// Before each step of the fast routers.
    virtual void follow(Cycle cycle, const Wires& wires) = 0;
};

template <typename Model>
class Twins : public TwinsWaveform {
public:
    Twins(const Torus& torus, const FabricOptions& options)
        : path_(options.wave->file), window_{options.wave->from, options.wave->to} {
        const WaveOptions& wave = *options.wave;
        context_.traceEverOn(true);
        for (const Node node : torus.nodes()) {
            if (wave.nodes.empty() || std::ranges::count(wave.nodes, node) > 0) {
                twins_.emplace_back(context_, torus, node, options);
            }
        }
    }
    Twins(const Twins&) = delete;
    Twins& operator=(const Twins&) = delete;
    ~Twins() override {
        if (!is_closed_ && (shown_ || std::ofstream(path_))) end_file();
    }

    void follow(Cycle cycle, const Wires& wires) override {
        if (const auto why = interruption()) throw RunFailure(*why);
        if (is_closed_ || (is_last_window_ && next_cycle_ > window_.last)) return;
        if (next_cycle_ < cycle && window_.first < cycle && next_cycle_ <= window_.last) {
            // The network was at rest since the last step, and the clock stood still.
            if (!shown_) dump_rest(std::max(window_.first, next_cycle_));
            if (window_.last < cycle && shown_->last < window_.last) dump_rest(window_.last);
        }
        next_cycle_ = cycle + 1;

        const bool is_shown = cycle >= window_.first && cycle <= window_.last;
        wires.awake.for_each([&](Node node) { is_awake_[number(node)] = true; });
        for (Twin<Model>& twin : twins_) {
            const int node = number(twin.node());
            if (!is_shown && !is_awake_[node]) continue;
            twin.drive(wires.links[node], wires.locals[node]);
            if (is_shown) continue;
            twin.set_clock(false);
            twin.set_clock(true);
        }
        for (const auto& guest : guests_) {
            if (!guest->drive(false) || is_shown) continue;
            guest->set_clock(false);
            guest->set_clock(true);
        }
        is_awake_.reset();
        if (is_shown) dump_cycle(cycle);
    }

    VerilatedContext& context() override { return context_; }
    void add(std::unique_ptr<WaveGuest> guest) override { guests_.push_back(std::move(guest)); }

    void set_file(const std::filesystem::path& file) override { path_ = file; }

    void set_window(CycleRange window, bool is_last) override {
        window_ = window;
        is_last_window_ = is_last;
    }

    CycleRange close() override {
        if (!is_closed_) end_file();
        if (write_error_ != 0)
            throw RunFailure(fmt::format("no room for the waveform: {}", std::strerror(write_error_)));
        return *shown_;
    }

private:
    void dump_rest(Cycle cycle) {
        for (Twin<Model>& twin : twins_) twin.drive({}, {});
        for (const auto& guest : guests_) guest->drive(true);
        dump_cycle(cycle);
    }

    /// Ends with the rising edge that starts the next cycle.
    void dump_cycle(Cycle cycle) {
        if (!shown_) start_file(cycle);
        shown_->last = cycle;
        set_clocks(true);
        write([&] { file_.dump(cycle * wave_picoseconds_per_cycle); });
        set_clocks(false);
        write([&] { file_.dump(cycle * wave_picoseconds_per_cycle + wave_picoseconds_per_cycle / 2); });
        set_clocks(true);
    }

    void set_clocks(bool level) {
        for (Twin<Model>& twin : twins_) twin.set_clock(level);
        for (const auto& guest : guests_) guest->set_clock(level);
    }

    void start_file(Cycle cycle) {
        if (!std::ofstream(path_)) throw RunFailure(fmt::format("cannot write {}", path_.string()));
        for (Twin<Model>& twin : twins_) twin.trace(file_);
        for (const auto& guest : guests_) guest->trace(file_);
        file_.set_time_resolution("1ps");
        write([&] { file_.open(path_.c_str()); });
        shown_ = {cycle, cycle};
    }

    void end_file() {
        is_closed_ = true;
        // The thread's context may have gone with the fabric.
        Verilated::threadContextp(&context_);
        // A wrong delivery ends the run before the step of the cycle in which its flit is at the tap.
        if (!shown_ || next_cycle_ <= window_.last) dump_rest(next_cycle_);
        write([&] { file_.close(); });
    }

    /// Verilator's FST writer tells of a failed write by nothing but `errno`.
    void write(const auto& call) {
        errno = 0;
        call();
        if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO) write_error_ = errno;
    }

    std::filesystem::path path_;
    CycleRange window_;
    bool is_last_window_ = true;
    std::optional<CycleRange> shown_;
    Cycle next_cycle_ = 0;
    bool is_closed_ = false;
    int write_error_ = 0;
    std::bitset<max_nodes> is_awake_;
    SerialContext context_;
    std::vector<Twin<Model>> twins_;
    std::vector<std::unique_ptr<WaveGuest>> guests_;
    VerilatedFstC file_;
};

template <typename Hop2, typename Hop3>
std::shared_ptr<TwinsWaveform> twins_of(const Torus& torus, const FabricOptions& options) {
    if (options.hop_cycles == min_hop_cycles) return std::make_shared<Twins<Hop2>>(torus, options);
    return std::make_shared<Twins<Hop3>>(torus, options);
}

std::shared_ptr<TwinsWaveform> make_twins(const Torus& torus, const FabricOptions& options) {
    if (torus.dimensions() == 1) return twins_of<TracedRouter1Hop2, TracedRouter1Hop3>(torus, options);
    if (torus.dimensions() == 2) return twins_of<TracedRouter2Hop2, TracedRouter2Hop3>(torus, options);
    return twins_of<TracedRouter3Hop2, TracedRouter3Hop3>(torus, options);
}

class TracedRouters : public Routers {
public:
    TracedRouters(const Torus& torus, const FabricOptions& options)
        : fast_(make_fast_routers(torus, options)), twins_(make_twins(torus, options)) {
        const WaveOptions& wave = *options.wave;
        if (wave.started) {
            wave.started(twins_);
        } else if (!std::ofstream(wave.file, std::ios::app)) {
            throw BadInput(fmt::format("cannot write {}", wave.file.string()));
        }
    }

    void step(Wires& wires, Slice& slice, bool probing) override { fast_->step(wires, slice, probing); }
    std::span<const PortProbe> read_probes(const NodeSet& clocked) override { return fast_->read_probes(clocked); }
    void dump(Cycle cycle, Wires& wires) override { twins_->follow(cycle, wires); }

private:
    std::unique_ptr<Routers> fast_;
    std::shared_ptr<TwinsWaveform> twins_;
};

}  // namespace

std::string wave_scope(const Torus& torus, Node node) {
    return instance_name(torus, node) + ".ouro_router";
}

std::unique_ptr<Routers> make_traced_routers(const Torus& torus, const FabricOptions& options) {
    return std::make_unique<TracedRouters>(torus, options);
}

}  // namespace ouro
