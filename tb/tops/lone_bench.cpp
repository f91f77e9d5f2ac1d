#include <algorithm>

#include "tops/benches.hpp"
#include "tops/lone_router.hpp"

namespace ouro::tb {
namespace {

Torus torus_of(const Rig& rig) {
    std::vector sides{rig.parameter("SizeX"), rig.parameter("SizeY"), rig.parameter("SizeZ")};
    while (sides.size() > 1 && sides.back() == 1) sides.pop_back();
    return Torus(sides);
}

/// An endpoint between a script and the bench's router, from a reset on.
class LoneEpisode : public Agent {
public:
    LoneEpisode(Rig& rig, const Torus& torus, StreamScript script, int delivered_packets = 0)
        : node(rig, 0, std::move(script),
               [this](int, const ArrivedBeat& beat) { node.tokens_arrived += taps.compare(beat, ports.looped_back); }),
          ports(rig, torus, node),
          taps(rig, torus, delivered_packets),
          rig_(rig) {
        rig.reset();
    }

    void sample() override {
        ports.sample();
        taps.sample();
        node.sample();
    }
    void drive() override {
        ports.drive();
        taps.drive();
        node.drive();
    }

    /// Returns the cycles that it took.
    std::uint64_t run_until(const std::function<bool()>& is_done) {
        const std::uint64_t start = rig_.cycle();
        rig_.run({this}, is_done);
        return rig_.cycle() - start;
    }
    void run_for(std::uint64_t cycles) {
        run_until([&, end = rig_.cycle() + cycles] { return rig_.cycle() == end; });
    }
    void finish() {
        run_until([&] { return node.is_done() && taps.is_done(); });
        run_for(20);  // for strays
    }

    StreamNode node;
    InjectionPorts ports;
    Taps taps;

private:
    Rig& rig_;
};

/// Packets to a new set or node each.
StreamScript changing_script(Rig& rig, int packets, std::uint64_t most_beats) {
    StreamScript script(rig);
    while (packets-- > 0) {
        StreamAddress address{static_cast<int>(rig.below(rig.nodes())), rig.random_bits(rig.nodes()), rig.chance(70)};
        for (auto halvings = rig.below(4); halvings > 0; --halvings) address.set &= rig.random_bits(rig.nodes());
        address.set.set(rig.below(rig.nodes()));
        send_packet(rig, script, address, 1 + rig.below(most_beats));
    }
    script.pause();
    return script;
}

/// Packets to every node, to a set and to none at once, many of them with a bad tkeep.
StreamScript tangled_script(Rig& rig) {
    StreamScript script(rig);
    StreamBeat beat{{0, rig.random_bits(rig.nodes())}};
    for (int count = 0; count < 30 * rig.nodes(); ++count) {
        if (rig.chance(40)) beat.address.node = static_cast<int>(rig.below(rig.nodes() + 1));
        if (rig.chance(5)) beat.address.node ^= 1 << rig.below(12);
        beat.address.multicast = rig.chance(beat.address.multicast ? 70 : 5);
        beat.data = rig.random_bits(32);
        beat.keep = beat.keep == 0xf && rig.chance(25) ? rig.below(16) : 0xf;
        beat.last = rig.chance(25);
        script.send(beat);
    }
    script.pause();
    return script;
}

void run_random_episode(Rig& rig, const Torus& torus, StreamScript script) {
    LoneEpisode episode(rig, torus, std::move(script), 200);
    episode.node.source.pace = Pace::random(rig, 3);
    episode.node.sink.pace = Pace::random(rig, 20);
    for (Pace& pace : episode.ports.paces) pace = Pace::random(rig, 12);
    if (rig.chance(50)) {  // Every buffer fills.
        episode.node.is_listening = false;
        episode.run_for(100 + 20 * rig.parameter("MaxBeats"));
        episode.node.is_listening = true;
    }
    rig.chance(20) ? episode.run_for(rig.below(200)) : episode.finish();
}

/// A packet without tlast leaves after FlushCycles, or after 16 once it is cut.
void time_flushes(Rig& rig, const Torus& torus, const StreamAddress& address) {
    StreamScript script(rig);
    for (const bool ends : {false, false, true}) {
        send_packet(rig, script, address, 1, ends);
        script.pause();
    }
    LoneEpisode episode(rig, torus, script);
    const std::uint64_t flush = rig.parameter("FlushCycles");
    for (const std::uint64_t due : {flush + 4, std::min<std::uint64_t>(flush, 16) + 4, std::uint64_t{3}}) {
        episode.run_until([&] { return episode.node.source.is_valid(); });
        const std::uint64_t cycles = episode.run_until([&] { return episode.ports.offers(address.multicast); });
        require(cycles == due + (address.multicast ? 1 : 0), "a beat leaves after {} cycles, not {}", cycles, due);
    }
}

/// The router holds a multicast up for some cycles. The gaps before the next ones are then as the manual says.
void time_rests(Rig& rig, const Torus& torus, int neighbour) {
    const StreamAddress set{0, rig.random_bits(rig.nodes()).set(neighbour), true};
    constexpr int multicasts = 5;
    constexpr std::uint64_t patience = 15;
    constexpr std::uint64_t usual_gap = 2;
    const std::uint64_t beats = 1 + rig.below(rig.parameter("MaxBeats"));
    const std::uint64_t longest = (beats + 1) * (torus.side(0) + torus.side(1) + torus.side(2));
    const std::uint64_t held = patience + rig.below(rig.chance(30) ? 2 : 3 * longest / 2);
    StreamScript script(rig);
    for (int count = 0; count < multicasts; ++count) send_packet(rig, script, set, beats);
    send_packet(rig, script, {neighbour}, 1);
    script.pause();

    LoneEpisode episode(rig, torus, script);
    const auto offers = [&] { return episode.ports.offers(true); };
    episode.ports.is_open = false;
    episode.run_until(offers);
    episode.run_for(held - 1);
    episode.ports.is_open = true;
    std::uint64_t pause = std::min(held - patience, longest);
    for (int count = 1; count < multicasts; ++count, pause = pause / 2 + pause / 4) {
        episode.run_until([&] { return !offers(); });
        const std::uint64_t gap = episode.run_until(offers);
        require(gap == usual_gap + 4 * pause, "after a hold of {} cycles, gap {} takes {}", held, count, gap);
    }
    episode.run_until([&] { return !offers(); });
    const std::uint64_t cycles = episode.run_until([&] { return episode.ports.offers(false); });
    require(cycles <= usual_gap, "a unicast waits for the rest that follows a multicast");
}

}  // namespace

std::string check_lone_endpoint(Rig& rig, int episodes) {
    const Torus torus = torus_of(rig);
    const int here = rig.parameter("Node");
    const int neighbour = number(torus.neighbour(torus.node(here), Port::x_plus));
    for (int count = 0; count < episodes; ++count) {
        const int favourite = rig.chance(50) ? here : static_cast<int>(rig.below(rig.nodes()));
        run_random_episode(rig, torus, random_script(rig, favourite));
        run_random_episode(rig, torus, changing_script(rig, 50, 2 * rig.parameter("MaxBeats")));
        run_random_episode(rig, torus, tangled_script(rig));
        time_rests(rig, torus, neighbour);
    }
    time_flushes(rig, torus, {neighbour});
    time_flushes(rig, torus, {0, Bits().set(neighbour), true});

    // The count of multicasts reaches its higher bits.
    LoneEpisode many(rig, torus, changing_script(rig, 3200, 1));
    many.finish();
    return fmt::format("every flit and beat is right in {} cycles", rig.cycle());
}

}  // namespace ouro::tb
