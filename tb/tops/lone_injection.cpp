#include <algorithm>

#include "nic/packet_format.hpp"
#include "tops/lone_router.hpp"

namespace ouro::tb {

std::vector<std::pair<std::uint32_t, std::uint32_t>> WirePacket::flits() const {
    constexpr std::size_t lanes = 4;
    const std::size_t bytes = tokens.size() - (ends() ? 1 : 0);
    const std::uint64_t header = layout::header_relayed(!ends()) | layout::header_padded(bytes % lanes != 0) |
                                 layout::header_source(source) | layout::header_destination(tag);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> flits{{header, ~0U}};
    const auto put = [&](std::size_t lane, std::size_t byte) {
        flits.back().first |= static_cast<std::uint32_t>(byte) << 8 * lane;
        flits.back().second |= 0xffU << 8 * lane;
    };
    for (std::size_t place = 0; place < bytes; ++place) {
        if (place % lanes == 0) flits.emplace_back();
        put(place % lanes, tokens[place]);
    }
    if (bytes % lanes != 0) put(lanes - 1, lanes - bytes % lanes);
    return flits;
}

InjectionPorts::InjectionPorts(Rig& rig, const Torus& torus, StreamNode& node)
    : paces(torus.ports()),
      rig_(rig),
      torus_(torus),
      node_(node),
      here_(torus.node(rig.parameter("Node"))),
      controls_(rig.signal("inject_o", 0)),
      data_(rig.signal("inject_data_o", 0)),
      ready_(rig.signal("inject_ready_i", 0)),
      current_(torus.ports()) {
    for (const StreamScript::Segment& segment : node.script.segments) expect(segment);
}

void InjectionPorts::expect(const StreamScript::Segment& segment) {
    const auto& [node, set, multicast] = segment.address;
    WirePacket packet{number(here_), multicast, 0, segment.tokens};
    if (!multicast) {
        packet.tag = pack_axes(torus_.coordinates(torus_.node(node)));
        if (node == number(here_)) return looped_back.push_back(packet);
        return append(unicasts_[packet.tag], packet, layout::inject_valid(true), 1);
    }

    packet.tag = number_ | ((set & unfinished_).any() ? WirePacket::resumes : 0);
    unfinished_ = packet.ends() ? unfinished_ & ~set : unfinished_ | set;
    if (unfinished_.none()) ++number_;
    if (set[number(here_)]) looped_back.push_back(packet);

    std::vector<Node> others = torus_.nodes();
    std::erase_if(others, [&](Node other) { return other == here_ || !segment.address.set[number(other)]; });
    for (const Worm& worm : plan_multicast(torus_, Plan::multipath, here_, others).worms) {
        Queue& queue = worms_[number(worm.first_hop)];
        PacketWriter writer(torus_, here_, worm, {here_, MessageNumber{}}, {});
        for (Flit flit = writer.next(); !flit.tail; flit = writer.next()) {
            queue.push_back({flit.control(), flit.data[0], ~0U});
        }
        append(queue, packet, queue.back().control, worm.destinations.size());
    }
}

void InjectionPorts::append(Queue& queue, const WirePacket& packet, std::uint64_t control, std::size_t copies) {
    for (const auto& [data, mask] : packet.flits()) queue.push_back({control, data, mask});
    queue.back().control |= layout::inject_tail(true);
    queue.back().tokens = copies * packet.tokens.size();
}

InjectionPorts::Queue& InjectionPorts::queue_for(int port, std::uint64_t control, std::uint32_t header) {
    if (layout::inject_multicast.of(control) != 0) return worms_[port];
    const Node next = torus_.neighbour(here_, static_cast<Port>(port));
    const auto is_nearer = [&](Node node) {
        return pack_axes(torus_.coordinates(node)) == layout::header_destination.of(header) &&
               torus_.distance(next, node) < torus_.distance(here_, node);
    };
    require(std::ranges::any_of(torus_.nodes(), is_nearer), "a unicast leaves by port {}, on no shortest path", port);
    return unicasts_[layout::header_destination.of(header)];
}

bool InjectionPorts::offers(bool worm) const {
    for (int port = 0; port < torus_.ports(); ++port) {
        const std::uint64_t control = controls_.element(port, layout::inject_bits);
        if (control != 0 && (layout::inject_multicast.of(control) != 0) == worm) return true;
    }
    return false;
}

void InjectionPorts::sample() {
    for (int port = 0; port < torus_.ports(); ++port) {
        const std::uint64_t control = controls_.element(port, layout::inject_bits);
        const auto data = static_cast<std::uint32_t>(data_.element(port, 32));
        Queue*& queue = current_[port];
        if (queue == nullptr && control == 0) continue;
        if (queue == nullptr) queue = &queue_for(port, control, data);
        require(!queue->empty(), "port {} offers a packet that nobody sent", port);
        const DueFlit due = queue->front();
        require(control == due.control && (data & due.mask) == due.data, "port {} offers {:x} {:08x}, not {:x} {:08x}",
                port, control, data, due.control, due.data);
        if (ready_.element(port, 1) == 0) continue;
        rig_.note_progress();
        queue->pop_front();
        node_.tokens_arrived += due.tokens;
        if (layout::inject_tail.of(control) != 0) queue = nullptr;
    }
}

void InjectionPorts::drive() {
    Bits ready;
    for (int port = 0; port < torus_.ports(); ++port) ready[port] = !paces[port].pauses(rig_) && is_open;
    ready_.set(ready);
}

}  // namespace ouro::tb
