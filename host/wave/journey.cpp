#include "wave/journey.hpp"

#include <fmt/format.h>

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
    auto other = wait.message ? fmt::format("message {}", *wait.message) : "another of its packets";
    if (wait.message == TrackedPacket::no_message) other = "an acknowledgement";
    if (!wait.reason) return fmt::format("behind {} in the buffer", other);
    switch (*wait.reason) {
        case Stall::channel_held:
            return fmt::format("for {} to leave the channel", other);
        case Stall::no_credit:
            return wait.message ? "for a credit, behind " + other : "for a credit";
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
