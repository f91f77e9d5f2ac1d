#include "nic/sender.hpp"

#include <algorithm>
#include <bit>

namespace ouro {

bool Sender::is_free(Ticket ticket) const {
    const auto job = static_cast<std::uint64_t>(ticket);
    return job < first_job_ || jobs_[job - first_job_].packets_left == 0;
}

Ticket Sender::send(Cycle cycle, const Message& message) {
    Ledger::Entry& entry = context_.ledger.open(cycle, node_, message);
    jobs_.push_back({&entry, 0});
    ++unsent_messages_;

    if (const auto& nodes = message.destinations;
        !message.plan && std::ranges::count(nodes, nodes.front()) == std::ssize(nodes)) {
        queue_unicast(nodes.front(), {node_}, message.bytes);
        return static_cast<Ticket>(newest_job());
    }

    std::vector<Node> others(message.destinations.begin(), message.destinations.end());
    std::ranges::sort(others);
    others.erase(std::unique(others.begin(), others.end()), others.end());
    if (std::erase(others, node_) > 0) queue_unicast(node_, {node_}, message.bytes);
    const Plan plan = message.plan.value_or(context_.options.plan);
    std::optional<MessageNumber> message_number;
    if (plan != Plan::unicast) {
        message_number = static_cast<MessageNumber>(layout::relay_number.of(next_number_++));
        context_.ledger.set_number(entry, *message_number);
    }
    queue_phase(plan_multicast(context_.options.torus, plan, node_, others), node_, message_number, message.bytes);
    return static_cast<Ticket>(newest_job());
}

void Sender::relay(Ledger::Entry& entry, const Packet& packet) {
    Phase phase = plan_relay(context_.options.torus, node_, packet.envelope.relay);
    if (phase.worms.empty() && phase.unicasts.empty()) return;
    const Job& job = jobs_.push_back({&entry, 0, packet.payload});
    ++unsent_messages_;
    queue_phase(std::move(phase), packet.envelope.source, packet.envelope.number, job.relayed_bytes);
}

void Sender::queue_phase(Phase phase, Node source, std::optional<MessageNumber> message_number,
                         std::span<const std::byte> bytes) {
    for (Worm& worm : phase.worms) {
        const int port = number(worm.first_hop);
        PacketWriter writer(context_.options.torus, node_, worm, {source, message_number, worm.relay}, bytes);
        queue(port, {std::move(writer), newest_job(), Node{}, true, std::make_unique<Worm>(std::move(worm))});
    }
    for (Unicast& unicast : phase.unicasts) {
        queue_unicast(unicast.destination, {source, message_number, std::move(unicast.relay)}, bytes);
    }
}

void Sender::queue_unicast(Node destination, const Envelope& envelope, std::span<const std::byte> bytes) {
    const int port = destination == node_ ? loopback : number(context_.first_hop(node_, destination).port);
    queue(port, {PacketWriter(context_.options.torus, destination, envelope, bytes), newest_job(), destination,
                 envelope.number.has_value()});
}

void Sender::queue(int port, QueuedPacket&& packet) {
    packet.order = next_order_++;
    ++jobs_[packet.job - first_job_].packets_left;
    queues_[port].push_back(std::move(packet));
    waiting_queues_ |= 1U << port;
}

Sender::Injected Sender::inject(Cycle cycle, bool self_is_ready) {
    const unsigned links = context_.fabric.injection_ready(node_) & ((1U << loopback) - 1);
    unsigned ports = waiting_queues_ & (links | static_cast<unsigned>(self_is_ready) << loopback);
    if (context_.options.port_model == PortModel::one && (ports & (ports - 1)) != 0) ports = oldest_of(ports);
    Injected injected;
    for (; ports != 0; ports &= ports - 1) inject_from(std::countr_zero(ports), cycle, injected);
    return injected;
}

unsigned Sender::oldest_of(unsigned ports) const {
    int oldest = std::countr_zero(ports);
    for (; ports != 0; ports &= ports - 1) {
        const int port = std::countr_zero(ports);
        if (queues_[port].front().order < queues_[oldest].front().order) oldest = port;
    }
    return 1U << oldest;
}

void Sender::inject_from(int port, Cycle cycle, Injected& injected) {
    QueuedPacket& packet = queues_[port].front();
    if (!packet.writer.has_started()) {
        Ledger::Entry& entry = *jobs_[packet.job - first_job_].entry;
        const Link hop{node_, static_cast<Port>(port)};
        if (packet.worm) {
            context_.ledger.worm_started(cycle, entry, *packet.worm, hop);
        } else {
            context_.ledger.unicast_started(cycle, entry, packet.numbered, packet.destination,
                                            port == loopback ? std::nullopt : std::optional(hop));
        }
    }

    const Flit flit = packet.writer.next();
    if (port == loopback) {
        injected.to_self = flit;
    } else {
        context_.fabric.inject(node_, static_cast<Port>(port), flit);
    }
    if (!flit.tail) return;

    Job& job = jobs_[packet.job - first_job_];
    queues_[port].pop_front();
    if (queues_[port].empty()) waiting_queues_ &= ~(1U << port);
    if (--job.packets_left > 0) return;
    job.relayed_bytes = std::vector<std::byte>();
    --unsent_messages_;
    injected.finished_a_message = true;
    for (; !jobs_.empty() && jobs_.front().packets_left == 0; ++first_job_) jobs_.pop_front();
}

}  // namespace ouro
