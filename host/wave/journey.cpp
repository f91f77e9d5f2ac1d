#include "wave/journey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "nic/packet_queues.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

/// "node 5", "nodes 5, 9", "63 nodes".
std::string nodes_text(const std::vector<Node>& nodes) {
    constexpr std::size_t most_listed = 8;
    if (nodes.size() > most_listed) return counted(nodes.size(), "node");
    std::string text = nodes.size() == 1 ? "node " : "nodes ";
    for (const Node& node : nodes) text += fmt::format("{}{}", &node == nodes.data() ? "" : ", ", number(node));
    return text;
}

std::string cause_of(const HopWait& wait) {
    switch (wait.reason) {
        case Stall::channel_held:
            if (!wait.rival) return "for another of its packets to leave the channel";
            if (wait.rival->packets == 1 && wait.rival->message == TrackedPacket::no_message)
                return "for an acknowledgement to leave the channel";
            if (wait.rival->packets == 1)
                return fmt::format("for message {} to leave the channel", wait.rival->message);
            return fmt::format("and lost this VC {} times to node {}", with_commas(wait.rival->packets),
                               number(wait.rival->source));
        case Stall::no_credit:
            return "for a credit";
        case Stall::receiver:
            return "for the receiver";
        default:
            return "for its turn at the link or the buffer";
    }
}

std::string hop_text(const Torus& torus, const Journey& journey, const Hop& hop) {
    std::string text = fmt::format("node {}", number(hop.node));
    if (hop.onward) {
        text = fmt::format("{} to node {}", name_of(*hop.onward), number(torus.neighbour(hop.node, hop.onward->port)));
    }
    if (const auto arrival = journey.arrivals.find(hop.node); hop.delivered && arrival != journey.arrivals.end()) {
        if (hop.onward) text += fmt::format("; node {}", number(hop.node));
        text += " has it at cycle " + with_commas(arrival->second);
    }
    if (!hop.tail_passed) text += hop.head_passed ? ": its tail has not passed" : ": its head is still here";

    const auto cycle_text = [](std::optional<Cycle> cycle) { return cycle ? with_commas(*cycle) : "-"; };
    text = fmt::format("  {:>9} {:>9}  {}\n", cycle_text(hop.head_passed), cycle_text(hop.tail_passed), text);
    for (const HopWait& wait : hop.waits) {
        text += fmt::format("{:25}waited {} from {} {}\n", "", counted(wait.cycles, "cycle"), with_commas(wait.first),
                            cause_of(wait));
    }
    return text;
}

std::string packet_text(const Torus& torus, const Journey& journey, const PacketJourney& packet) {
    const Node sender = packet.hops.front().node;
    const auto relayed = journey.arrivals.find(sender);
    const Cycle ready =
        sender == journey.source || relayed == journey.arrivals.end() ? journey.created : relayed->second;

    std::string text = fmt::format("  {}, injected at cycle {}", title_of(packet), with_commas(packet.injected));
    if (packet.injected > ready)
        text += fmt::format(" after {} in the queue", counted(packet.injected - ready, "cycle"));
    text += fmt::format("\n  {:>9} {:>9}\n", "head", "tail");
    for (const Hop& hop : packet.hops) text += hop_text(torus, journey, hop);
    return text;
}

}  // namespace

void add_wait(Hop& hop, const HopWait& wait) {
    const auto rival_node = [](const HopWait& any) { return any.rival ? number(any.rival->source) : -1; };
    const auto same = std::ranges::find_if(hop.waits, [&](const HopWait& other) {
        return other.reason == wait.reason && rival_node(other) == rival_node(wait);
    });
    if (same == hop.waits.end()) return hop.waits.push_back(wait);
    ++same->cycles;
    if (wait.rival && std::exchange(same->rival->packet, wait.rival->packet) != wait.rival->packet)
        ++same->rival->packets;
}

std::string title_of(const PacketJourney& packet) {
    const auto* kind = !packet.network ? "unicast" : *packet.network == Network::high ? "high worm" : "low worm";
    return fmt::format("{} from node {} to {}", kind, number(packet.hops.front().node),
                       nodes_text(packet.destinations));
}

std::string journey_text(const Torus& torus, const Journey& journey) {
    std::string text = fmt::format("Message {}: {} from node {} to {}, created at cycle {}, ", journey.message,
                                   counted(journey.bytes, "byte"), number(journey.source),
                                   nodes_text(journey.destinations), with_commas(journey.created));
    text +=
        journey.finished ? fmt::format("delivered at cycle {}\n", with_commas(*journey.finished)) : "not delivered\n";
    if (journey.packets.empty()) text += "  It entered no router\n";
    for (const PacketJourney& packet : journey.packets) text += packet_text(torus, journey, packet);
    return text;
}

}  // namespace ouro
