#include "nic/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "fabric/network_failure.hpp"
#include "support/text.hpp"
#include "topology/worm_path.hpp"

namespace ouro {
namespace {

std::size_t checksum_of(std::span<const std::byte> bytes) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

std::uint32_t key_of(Node destination) {
    return number(destination);
}

std::uint32_t key_of(MessageNumber number) {
    return max_nodes + static_cast<std::uint32_t>(number);
}

[[noreturn]] void wrong_delivery(Cycle cycle, Node node, std::string_view what) {
    throw NetworkFailure(
        fmt::format("wrong delivery at cycle {}: node {} got {}", with_commas(cycle), number(node), what), cycle,
        {node});
}

std::string describe(const MessageRecord& message) {
    return fmt::format("the message that node {} created at cycle {}", number(message.source),
                       with_commas(message.created));
}

}  // namespace

Ledger::Entry& Ledger::open(Cycle cycle, Node source, const Message& message) {
    if (unused_.empty()) unused_.push_back(&entries_.emplace_back());
    Entry& entry = *unused_.back();
    unused_.pop_back();

    std::vector<Node>& destinations = entry.destinations;
    destinations.assign(message.destinations.begin(), message.destinations.end());
    if (destinations.size() > 1) {
        std::ranges::sort(destinations);
        destinations.erase(std::unique(destinations.begin(), destinations.end()), destinations.end());
    }
    entry.has_arrived.assign(destinations.size(), 0);
    entry.copies_left = destinations.size();
    entry.checksum = checksum_of(message.bytes);
    entry.number.reset();
    entry.is_injected = false;
    const Cycle created = message.created.value_or(cycle);
    entry.record = {next_id_++, message.name, source, destinations, message.bytes.size(),
                    created,    created,      0,      message.plan};
    for (NicObserver* observer : observers_) observer->message_created(entry.record);
    return entry;
}

void Ledger::set_number(Entry& entry, MessageNumber message_number) {
    entry.number = message_number;
    std::vector<Expectation>& expected = expected_[number(entry.record.source)];
    std::erase_if(expected, [&](const Expectation& earlier) { return earlier.key == key_of(message_number); });
    expected.push_back({key_of(message_number), &entry});
}

void Ledger::unicast_started(Cycle cycle, Entry& entry, bool numbered, Node destination,
                             std::optional<Link> first_hop) {
    if (!numbered) expected_[number(entry.record.source)].push_back({key_of(destination), &entry});
    if (!first_hop) return started(cycle, entry, 0, std::nullopt);
    started(cycle, entry, torus_.distance(first_hop->node, destination),
            {{*first_hop, std::nullopt, {&destination, 1}}});
}

void Ledger::worm_started(Cycle cycle, Entry& entry, const Worm& worm, Link first_hop) {
    started(cycle, entry, worm_hops(torus_, first_hop.node, worm), {{first_hop, worm.network, worm.destinations}});
}

void Ledger::started(Cycle cycle, Entry& entry, int hops, const std::optional<PacketRecord>& packet) {
    if (!std::exchange(entry.is_injected, true)) entry.record.injected = cycle;
    entry.record.hops += hops;
    if (!packet) return;
    for (NicObserver* observer : observers_) observer->packet_injected(cycle, entry.record, *packet);
}

void Ledger::acknowledgement_started(Cycle cycle, Link first_hop) {
    for (NicObserver* observer : observers_) observer->acknowledgement_injected(cycle, first_hop);
}

std::vector<Ledger::Expectation>::iterator Ledger::expectation_of(Cycle cycle, Node node,
                                                                  const std::optional<Packet>& packet) {
    const auto is_outside = [&](Node other) { return number(other) >= torus_.node_count(); };
    if (!packet || is_outside(packet->envelope.source) ||
        std::ranges::any_of(packet->envelope.relay.nodes, is_outside)) {
        wrong_delivery(cycle, node, "flits that make no packet");
    }
    const Envelope& envelope = packet->envelope;
    std::vector<Expectation>& expected = expected_[number(envelope.source)];
    const auto found =
        std::ranges::find(expected, envelope.number ? key_of(*envelope.number) : key_of(node), &Expectation::key);
    if (found == expected.end()) {
        wrong_delivery(cycle, node, fmt::format("a packet that node {} does not owe it", number(envelope.source)));
    }
    return found;
}

Ledger::Entry& Ledger::owner_of(Cycle cycle, Node node, const std::optional<Packet>& packet) {
    return *expectation_of(cycle, node, packet)->entry;
}

void Ledger::delivered(Cycle cycle, Node node, const std::optional<Packet>& packet) {
    const auto found = expectation_of(cycle, node, packet);
    Entry& entry = *found->entry;
    if (!packet->envelope.number) expected_[number(packet->envelope.source)].erase(found);

    const auto place = std::ranges::lower_bound(entry.destinations, node);
    if (place == entry.destinations.end() || *place != node) {
        wrong_delivery(cycle, node, describe(entry.record) + " for other nodes");
    }
    if (std::exchange(entry.has_arrived[place - entry.destinations.begin()], 1) != 0) {
        wrong_delivery(cycle, node, "a second copy of " + describe(entry.record));
    }
    if (packet->payload.size() != entry.record.bytes || checksum_of(packet->payload) != entry.checksum) {
        wrong_delivery(cycle, node, "other bytes than those of " + describe(entry.record));
    }

    for (NicObserver* observer : observers_) observer->message_delivered(cycle, entry.record, node);
    if (--entry.copies_left == 0) finish(cycle, entry);
}

void Ledger::finish(Cycle cycle, Entry& entry) {
    for (NicObserver* observer : observers_) observer->message_finished(cycle, entry.record);
    if (entry.number) {
        std::erase_if(expected_[number(entry.record.source)],
                      [&](const Expectation& expectation) { return expectation.entry == &entry; });
    }
    unused_.push_back(&entry);
}

void Ledger::check_nothing_is_lost(Cycle cycle) const {
    if (unfinished() == 0) return;
    const Entry& entry = *std::ranges::find_if(entries_, [](const Entry& any) { return any.copies_left > 0; });
    const Node lacking = entry.destinations[std::ranges::find(entry.has_arrived, 0) - entry.has_arrived.begin()];
    throw NetworkFailure(fmt::format("the network is empty at cycle {}, but node {} never got {}", with_commas(cycle),
                                     number(lacking), describe(entry.record)),
                         cycle, {entry.record.source, lacking});
}

}  // namespace ouro
