#include "bench/bench.hpp"

#include <fmt/format.h>

#include <deque>

#include "bench/neighbours.hpp"
#include "fabric/network_failure.hpp"
#include "fabric/probe.hpp"
#include "fabric/watchdog.hpp"
#include "support/text.hpp"

namespace ouro::tb {
namespace {

/// One episode on the routers of a bank, which stand at `nodes`: all of the torus, or one alone.
class EpisodeRun {
public:
    EpisodeRun(const BenchOptions& options, RouterBank& bank, const Setting& setting, std::span<const Node> nodes,
               Verdict& verdict)
        : options_(options), bank_(bank), setting_(setting), verdict_(verdict) {
        const RouterParameters& router = options.router.parameters;
        for (const Node node : nodes) {
            const int index = static_cast<int>(stations_.size());
            stations_.push_back(std::make_unique<Station>(
                setting, node, Ports{bank.pins(index), 2 * router.dimensions, router.vcs, router.flit_bits / 8}));
        }
        if (nodes.size() == 1) neighbours_.emplace(setting, stimulus_, *stations_.front());
    }

    void run() {
        reset();
        for (int cycle = 0; cycle < setting_.episode.cycles; ++cycle) step(true);
        while (setting_.episode.drains && !is_done()) step(false);
    }

private:
    /// Longer than the watchdog takes to name a deadlock.
    static constexpr Cycle patience = 10'000;

    void dump() {
        if (options_.wave != nullptr && verdict_.cycle >= options_.wave_from) bank_.dump(verdict_.cycle);
        ++verdict_.cycle;
    }

    void reset() {
        dump();
        for (int index = 0; index < std::ssize(stations_); ++index) {
            clock_rtl(index);
            stations_[index]->check_reset();
        }
        last_movement_ = verdict_.cycle;
    }

    void step(bool makes_packets) {
        for (const auto& station : stations_) {
            if (makes_packets && !station->is_backed_up() && setting_.random.chance(setting_.episode.load)) {
                stimulus_.message(station->node(), send_);
            }
        }
        for (const auto& station : stations_) station->drive(setting_.episode.probes || watchdog_.is_looking());
        dump();
        for (int index = 0; index < std::ssize(stations_); ++index) {
            if (stations_[index]->needs_clock()) clock(index);
        }
        if (neighbours_) {
            neighbours_->exchange(makes_packets);
        } else {
            copy_links();
        }

        watchdog_.check(verdict_.cycle, last_movement_);
        if (!makes_packets && verdict_.cycle - last_movement_ > patience) {
            throw NetworkFailure("flits or credits are left, and nothing moves", last_movement_, {});
        }
    }

    void clock_rtl(int index) {
        if (!bank_.clock(index)) {
            throw RunFailure(fmt::format("node {} breaks an assertion of the RTL", number(stations_[index]->node())));
        }
    }

    void clock(int index) {
        Station& station = *stations_[index];
        clock_rtl(index);
        if (station.check() > 0) last_movement_ = verdict_.cycle;
        const Ports& ports = station.ports();
        for (int port = 0; port < ports.count; ++port)
            verdict_.flit_hops += layout::link_valid.of(ports.link_out(port));
        if (!watchdog_.is_looking()) return;
        std::vector<PortProbe> probes;
        probes.reserve(static_cast<std::size_t>(ports.count) * probe_words);
        for (int word = 0; word < ports.count * probe_words; ++word) {
            probes.push_back(PortProbe::of(get(ports.pins.probe.subspan(8 * word, 8)), station.node(), word));
        }
        watchdog_.probes_read({setting_.torus, verdict_.cycle, probes});
    }

    void copy_links() {
        for (const auto& from : stations_) {
            const Ports& ports = from->ports();
            for (int port = 0; port < ports.count; ++port) {
                const std::uint64_t control = ports.link_out(port);
                if (control == 0) continue;
                const auto side = static_cast<Port>(port);
                Station& to = *stations_[number(setting_.torus.neighbour(from->node(), side))];
                const Pin data = to.arrive(number(opposite(side)), control, from->take_sent(port));
                std::ranges::copy(ports.flit(ports.pins.link_data_out, port), data.begin());
            }
        }
    }

    [[nodiscard]] bool is_done() const {
        return std::ranges::all_of(stations_, &Station::is_done) && (!neighbours_ || neighbours_->is_done());
    }

    const BenchOptions& options_;
    RouterBank& bank_;
    Setting setting_;
    Verdict& verdict_;
    Stimulus stimulus_{setting_.torus, setting_.routing, setting_.episode, setting_.random};
    std::vector<std::unique_ptr<Station>> stations_;
    std::optional<Neighbours> neighbours_;
    Watchdog watchdog_{setting_.episode.fabric};
    Cycle last_movement_ = 0;

    Stimulus::Send send_ = [this](std::shared_ptr<const Packet> packet) {
        const Node sender = packet->first_hop().node;
        Station& station = *stations_[neighbours_ ? 0 : number(sender)];
        if (station.node() == sender) station.send(std::move(packet));
    };
};

std::unique_ptr<RouterBank> make_bank(const BenchOptions& options, int routers) {
    std::deque<std::string> names;
    std::vector<const char*> pointers;
    pointers.reserve(routers);
    for (int index = 0; index < routers; ++index) {
        pointers.push_back(names.emplace_back(routers == 1 ? "lone" : fmt::format("node{}", index)).c_str());
    }
    return std::unique_ptr<RouterBank>(
        options.router.make_bank({pointers, options.seed, options.mutant, options.wave}));
}

}  // namespace

Verdict run_bench(const BenchOptions& options) {
    const RouterParameters& router = options.router.parameters;
    const bool alone = options.kind == BenchKind::router;
    Random random(options.seed, static_cast<std::uint64_t>(options.kind));
    Torus torus = random_torus(random, options.kind, router.dimensions);
    const auto bank = make_bank(options, alone ? 1 : torus.node_count());

    Verdict verdict;
    for (int index = 1; index <= options.episodes; ++index) {
        if (alone && random.chance(0.3)) torus = random_torus(random, options.kind, router.dimensions);
        std::span<const Node> nodes = torus.nodes();
        if (alone) nodes = nodes.subspan(random.below(torus.node_count()), 1);
        Episode episode = random_episode(random, options.kind, router);
        episode.drains = episode.drains || index == options.episodes;
        const RtlRouting routing(options.routes, torus, episode.fabric);
        try {
            EpisodeRun(options, *bank, {torus, routing, episode, random, options.has_referee}, nodes, verdict).run();
        } catch (const RunFailure& failure) {
            if (options.wave != nullptr) bank->dump(verdict.cycle);
            if (const auto* stuck = dynamic_cast<const NetworkFailure*>(&failure)) verdict.cycle = stuck->cycle();
            verdict.failure = fmt::format("{} (cycle {}; {}, {})", failure.what(), with_commas(verdict.cycle),
                                          torus.title(), describe(episode));
            break;
        }
    }
    return verdict;
}

}  // namespace ouro::tb
