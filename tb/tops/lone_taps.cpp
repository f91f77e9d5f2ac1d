#include <algorithm>
#include <bit>

#include "fabric/flit.hpp"
#include "tops/lone_router.hpp"

namespace ouro::tb {
namespace {

/// From a tail at a tap until the first beat of its packet may show.
constexpr std::uint64_t cycles_to_show = 4;
/// What a tap's buffer takes for sure: flits in a VC beyond the longest payload, and whole packets.
constexpr std::size_t spare_flits = 5;
constexpr std::size_t waiting_packets = 14;
/// Of a worm's number, a receiver compares these.
constexpr int compared_bits = 12;

}  // namespace

Taps::Taps(Rig& rig, const Torus& torus, int packets)
    : rig_(rig),
      torus_(torus),
      here_(rig.parameter("Node")),
      ports_(torus.ports()),
      vcs_(rig.parameter("Vcs")),
      max_beats_(rig.parameter("MaxBeats")),
      source_bits_(static_cast<int>(std::bit_width<unsigned>(rig.nodes() - 1))),
      controls_(rig.signal("tap_i", 0)),
      data_(rig.signal("tap_data_i", 0)),
      ready_(rig.signal("tap_ready_o", 0)),
      shows_(rig.signal("m_axis_tvalid", 0)),
      shown_id_(rig.signal("m_axis_tid", 0)),
      taps_(ports_ + 1),
      sources_(rig.nodes()),
      was_ready_(layout::tap_ready_cycles),
      unsent_(packets),
      short_percent_(rig.chance(40) ? 95 : 20) {
    for (Tap& tap : taps_) tap = {std::vector<Channel>(vcs_), {}, Pace::random(rig, 30)};
}

/// Up to three multicasts of a source are unfinished at once, and a new one's number is one bit from another's.
std::uint32_t Taps::random_tag(Source& source, bool ends) {
    std::vector<std::uint32_t>& open = source.open_numbers;
    auto number = static_cast<std::uint32_t>(rig_.below(WirePacket::resumes));
    if (!open.empty()) {
        const std::uint32_t other = open[rig_.below(open.size())];
        number = open.size() == 3 || rig_.chance(50) ? other : other ^ 1U << rig_.below(compared_bits);
    }
    const bool resumes = std::erase(open, number) > 0;
    if (!ends) open.push_back(number);
    return number | (resumes ? WirePacket::resumes : 0);
}

void Taps::start_packet(int port, Channel& channel) {
    const int node = static_cast<int>(rig_.below(rig_.nodes()));
    Source& source = sources_[node];
    if (unsent_ == 0 || std::cmp_not_equal(way_of(node), port) || std::exchange(source.is_sending, true)) return;
    --unsent_;
    ++under_way_;

    const bool ends = rig_.chance(60);
    const std::size_t most = rig_.chance(short_percent_) ? 1 : max_beats_;
    const std::size_t bytes = rig_.chance(30) ? 4 * most : ends ? rig_.below(4 * most + 1) : 4 + 4 * rig_.below(most);
    WirePacket& packet = channel.packet = {node, rig_.chance(60), pack_axes(torus_.coordinates(torus_.node(here_)))};
    if (packet.multicast) packet.tag = random_tag(source, ends);
    while (packet.tokens.size() < bytes) packet.tokens.push_back(static_cast<int>(rig_.below(256)));
    if (ends) packet.tokens.push_back(Token::end);
    for (const auto& [data, mask] : packet.flits()) {
        channel.flits.push_back(data | (static_cast<std::uint32_t>(rig_.below(1ULL << 32)) & ~mask));
    }
}

void Taps::drive() {
    Bits controls;
    Bits data = rig_.random_bits(data_.width);
    for (int port = 0; port < torus_.ports(); ++port) {
        Tap& tap = taps_[port];
        const int vc = static_cast<int>(rig_.below(vcs_));
        Channel& channel = tap.channels[vc];
        for (int attempt = 0; attempt < 8 && channel.flits.empty(); ++attempt) start_packet(port, channel);
        if (tap.pace.pauses(rig_) || channel.flits.empty() || !was_ready_.front()[port * vcs_ + vc]) continue;

        const bool tail = channel.flits.size() == 1;
        const TappedFlit flit{.vc = static_cast<Vc>(vc), .multicast = channel.packet.multicast, .tail = tail};
        controls |= Bits(flit.control()) << port * layout::tap_bits;
        data = (data & ~(Bits(~0U) << 32 * port)) | Bits(channel.flits.front()) << 32 * port;
        channel.flits.pop_front();
        ++channel.held;
        if (!tail) continue;
        sources_[channel.packet.source].is_sending = false;
        tap.whole.push_back({channel.packet, vc, rig_.cycle()});
    }
    controls_.set(controls);
    data_.set(data);
}

void Taps::sample() {
    was_ready_.pop_front();
    const Bits& ready = was_ready_.emplace_back(ready_.get());
    bool has_packet = false;
    for (int port = 0; port < torus_.ports(); ++port) {
        const Tap& tap = taps_[port];
        has_packet = has_packet || (!tap.whole.empty() && tap.whole.front().since + cycles_to_show <= rig_.cycle());
        for (int vc = 0; vc < vcs_; ++vc) {
            const bool has_room =
                tap.channels[vc].held < max_beats_ + spare_flits && tap.whole.size() < waiting_packets;
            require(ready[port * vcs_ + vc] || !has_room, "VC {} of tap {} has room, but is not ready", vc, port);
        }
    }
    silent_cycles_ = has_packet && !shows_.is_high() ? silent_cycles_ + 1 : 0;
    require(silent_cycles_ <= (has_turn_ ? 0 : 1), "the output is silent while a whole packet waits");
    if (shows_.is_high() && !std::exchange(has_turn_, true)) check_turn();
}

/// Of the taps that have a whole packet, the one that was served longest ago goes first.
void Taps::check_turn() {
    const std::size_t way = way_of(source_in(static_cast<int>(shown_id_.get().to_ulong())));
    for (const Tap& other : taps_) {
        const bool waits = !other.whole.empty() && other.whole.front().since + cycles_to_show <= rig_.cycle();
        require(!waits || other.last_served >= taps_[way].last_served, "tap {} is served out of turn", way);
    }
    taps_[way].last_served = rig_.cycle();
}

int Taps::id_of(const WirePacket& packet) {
    if (!packet.multicast) return packet.source;
    std::optional<std::uint32_t>& untagged = sources_[packet.source].untagged;
    const std::uint32_t number = packet.tag % (1U << compared_bits);
    const bool resumes = (packet.tag & WirePacket::resumes) != 0;
    if (untagged ? untagged == number : !resumes) {
        untagged = packet.ends() ? std::nullopt : std::optional(number);
        return packet.source;
    }
    const std::uint32_t top_bit = 1U << (layout::header_source.width() - source_bits_ - 1);
    const std::uint32_t tag = resumes || !packet.ends() ? top_bit | number % top_bit : 1;
    return static_cast<int>(tag << source_bits_) | packet.source;
}

std::size_t Taps::compare(const ArrivedBeat& beat, std::deque<WirePacket>& looped_back) {
    const std::size_t way = way_of(source_in(beat.id));
    Tap& tap = taps_[way];
    const bool is_own = way == ports_;
    require(is_own ? !looped_back.empty() : !tap.whole.empty(), "a beat with tid {} comes from nowhere", beat.id);
    const WirePacket& packet = is_own ? looped_back.front() : tap.whole.front().packet;
    if (tokens_out_ == 0) id_ = id_of(packet);
    require(beat.id == id_ && beat.multicast == packet.multicast, "a beat has tid {} for {}, or a wrong tuser", beat.id,
            id_);
    const auto rest = std::span(packet.tokens).subspan(tokens_out_);
    require(std::ranges::equal(beat.tokens, rest.first(rest.size() > 5 ? 4 : rest.size())),
            "a beat with tid {} has wrong bytes or tlast", beat.id);

    tokens_out_ += beat.tokens.size();
    const bool is_over = tokens_out_ == packet.tokens.size();
    if (!is_own) tap.channels[tap.whole.front().vc].held -= is_over && packet.tokens.size() > 1 ? 2 : 1;
    if (is_over) {
        tokens_out_ = 0;
        has_turn_ = false;
        under_way_ -= is_own ? 0 : 1;
        is_own ? looped_back.pop_front() : tap.whole.pop_front();
    }
    return is_own ? beat.tokens.size() : 0;
}

}  // namespace ouro::tb
