#include "tops/stream_script.hpp"

#include <algorithm>

namespace ouro::tb {
namespace {

Bits low_lanes(std::size_t count) {
    return ~(Bits().set() << count);
}

/// Two sets that share no node, so that each receiver's multicasts come in order; three nodes; and nowhere, twice.
std::vector<StreamAddress> random_addresses(Rig& rig, int favourite_node, bool with_faults) {
    const int nodes = rig.nodes();
    const auto any_node = [&] { return static_cast<int>(rig.below(nodes)); };
    Bits first = rig.chance(30) ? low_lanes(nodes) : rig.random_bits(nodes);
    first.set(favourite_node);
    const Bits second = rig.random_bits(nodes) & ~first;
    std::vector<StreamAddress> addresses{{0, first, true}};
    if (second.any()) addresses.push_back({0, second, true});
    for (const int node : {favourite_node, any_node(), any_node()}) {
        const auto is_same = [&](const StreamAddress& other) { return other.means_the_same({node}); };
        if (std::ranges::none_of(addresses, is_same)) addresses.push_back({node});
    }
    if (with_faults) {
        addresses.push_back({0, 0, true});
        addresses.push_back({rig.chance(50) ? nodes : std::max(nodes, 1 << rig.below(12)) + any_node()});
    }
    return addresses;
}

std::uint64_t random_length(Rig& rig, int kind) {
    const int max_beats = rig.parameter("MaxBeats");
    if (kind == 0 || rig.chance(30)) return 1 + rig.below(3);
    if (rig.chance(50)) return std::max<std::uint64_t>(1, max_beats - 1 + rig.below(4));
    return 1 + rig.below(3 * max_beats + 2);
}

}  // namespace

StreamScript::StreamScript(const Rig& rig)
    : nodes_(rig.nodes()),
      lanes_(rig.parameter("DataBits") / 8),
      max_beats_(rig.parameter("MaxBeats")),
      flushes_(rig.parameter("FlushCycles") > 0) {}

void StreamScript::send(const StreamBeat& beat) {
    const StreamAddress& address = beat.address;
    const bool moves = beats.empty() || !address.means_the_same(beats.back().address);
    const bool starts = moves || beats.back().last;
    if (moves && !held_.empty()) release(beats.back().address, false);
    beats.push_back(beat);
    if (address.multicast ? address.set.none() : address.node >= nodes_) {
        faults[no_destination] += starts ? 1 : 0;
        return;
    }

    const int bytes = static_cast<int>(beat.keep.count());
    const bool is_bad = beat.keep != low_lanes(bytes) || (bytes % lanes_ != 0 && !beat.last);
    Packet& packet = packet_to(address);
    faults[bad_keep] += (packet == Packet::spoilt ? starts : is_bad) ? 1 : 0;
    if (packet == Packet::spoilt || (packet == Packet::uncut && is_bad)) {
        held_.clear();
        packet = beat.last ? Packet::uncut : Packet::spoilt;
        return;
    }
    if (!is_bad) {
        if (bytes > 0 && std::ssize(held_) == max_beats_ * lanes_) release(address, false);
        for (int lane = 0; lane < bytes; ++lane) {
            held_.push_back(static_cast<int>((beat.data >> 8 * lane & Bits(0xff)).to_ulong()));
        }
    }
    if (beat.last) release(address, true);
}

void StreamScript::pause() {
    if (flushes_ && !held_.empty()) release(beats.back().address, false);
    waits.push_back({beats.size(), tokens, faults});
}

void StreamScript::release(const StreamAddress& address, bool ends) {
    Packet& packet = packet_to(address);
    if (ends) held_.push_back(Token::end);
    for (int node = 0; node < nodes_; ++node) {
        if (address.multicast ? !address.set[node] : address.node != node) continue;
        for (const int byte : held_) due[{node, address.multicast}].push_back({byte, ends && packet == Packet::uncut});
        tokens += held_.size();
    }
    segments.push_back({address, std::exchange(held_, {})});
    packet = ends ? Packet::uncut : Packet::cut;
}

void send_packet(Rig& rig, StreamScript& script, const StreamAddress& address, std::uint64_t beats, bool ends) {
    const int bits = rig.parameter("DataBits");
    while (beats-- > 0) script.send({address, rig.random_bits(bits), ~(Bits().set() << bits / 8), ends && beats == 0});
}

StreamScript random_script(Rig& rig, int favourite_node) {
    const int lanes = rig.parameter("DataBits") / 8;
    const bool flushes = rig.parameter("FlushCycles") > 0;
    const bool with_faults = rig.chance(40);
    const bool interleaves = rig.chance(40);
    const int length_kind = static_cast<int>(rig.below(3));
    std::vector<StreamAddress> addresses = random_addresses(rig, favourite_node, with_faults);
    if (rig.chance(30)) addresses = {addresses[rig.below(addresses.size())]};
    // A bad tkeep spoils whatever is interleaved with it to other sets, and its fate then rests on their timing.
    const bool with_bad_keep_to_sets = with_faults && !interleaves;
    std::vector<std::uint64_t> beats_left(addresses.size());

    StreamScript script(rig);
    const auto send_beat = [&](std::size_t stream) {
        StreamBeat beat{addresses[stream], rig.random_bits(8 * lanes), low_lanes(lanes), --beats_left[stream] == 0};
        if (beat.address.multicast) {
            beat.address.node = static_cast<int>(rig.below(4096));
        } else {
            beat.address.set = rig.random_bits(rig.nodes());
        }
        const bool follows_data = !script.beats.empty() && script.beats.back().keep.any();
        if (beat.last && rig.chance(60)) beat.keep = low_lanes(rig.below(lanes));
        if (!beat.last && follows_data && rig.chance(2)) beat.keep = 0;
        if ((beat.address.multicast ? with_bad_keep_to_sets : with_faults) && follows_data && rig.chance(4)) {
            beat.keep = rig.random_bits(lanes);
        }
        script.send(beat);
    };

    std::size_t stream = 0;
    for (std::uint64_t count = 60 + rig.below(6 * rig.parameter("MaxBeats") + 100); count > 0; --count) {
        if (beats_left[stream] == 0 || (interleaves && rig.chance(15))) stream = rig.below(addresses.size());
        if (beats_left[stream] == 0) beats_left[stream] = random_length(rig, length_kind);
        send_beat(stream);
        if (rig.below(200) == 0) script.pause();
    }
    // Where pauses cut, a packet need never end.
    for (stream = 0; stream < addresses.size(); ++stream) {
        while (!flushes && beats_left[stream] > 0) send_beat(stream);
    }
    script.pause();
    return script;
}

}  // namespace ouro::tb
