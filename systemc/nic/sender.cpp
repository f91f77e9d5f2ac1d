#include "nic/sender.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "fabric/network_failure.hpp"
#include "support/text.hpp"

namespace ouro {

bool Sender::is_free(Ticket ticket) const {
    const auto job = static_cast<std::uint64_t>(ticket);
    return job < first_job_ || jobs_[job - first_job_].packets_left == 0;
}

Ticket Sender::send(Cycle cycle, const Message& message) {
    jobs_.push_back({&context_.ledger.open(cycle, node_, message), 0});
    ++unsent_messages_;
    const std::uint64_t job = newest_job();
    const auto& nodes = message.destinations;
    if (!message.plan && std::ranges::count(nodes, nodes.front()) == std::ssize(nodes)) {
        queue_unicast(job, nodes.front(), {node_}, message.bytes);
        return static_cast<Ticket>(job);
    }

    std::vector<Node> others(nodes.begin(), nodes.end());
    std::ranges::sort(others);
    others.erase(std::unique(others.begin(), others.end()), others.end());
    if (std::erase(others, node_) > 0) queue_unicast(job, node_, {node_}, message.bytes);
    const Plan plan = message.plan.value_or(context_.options.plan);
    Phase phase = plan_multicast(context_.options.torus, plan, node_, others);
    if (phase.is_empty()) return static_cast<Ticket>(job);
    Multicast multicast{job, std::move(phase), std::nullopt, message.bytes, message.bytes.size()};
    if (plan != Plan::unicast) {
        const auto legs = legs_of(context_.options.torus, node_, multicast.phase);
        multicast.reach = reach_of(context_.options.torus, node_, legs);
        if (const auto flits = piece_flits(plan, legs)) multicast.piece_bytes = *flits * flit_bytes();
    }
    multicasts_.push_back(std::move(multicast));
    ++jobs_[job - first_job_].packets_left;
    start_next_piece(cycle);
    return static_cast<Ticket>(job);
}

Envelope Sender::open_piece(Cycle cycle, const Multicast& multicast, std::size_t flits) {
    Job& job = jobs_[multicast.job - first_job_];
    const FabricOptions& fabric = context_.options.fabric;
    const auto streaming = static_cast<Cycle>(static_cast<double>(flits) * fabric.cycles_per_flit());
    if (!multicast.reach) {
        job.acknowledged_on_leaving =
            window_.start(cycle, 1, patience_for_unicasts(multicast.phase.unicasts.size(), streaming));
        return {node_};
    }
    const MessageNumber piece = window_.start(cycle, multicast.reach->acknowledgements,
                                              multicast.reach->patience(streaming, fabric.cycles_per_hop()));
    context_.ledger.set_number(*job.entry, piece);
    return {.source = node_, .number = piece, .more = !multicast.unsent.empty()};
}

void Sender::start_next_piece(Cycle cycle) {
    if (multicasts_.empty() || own_packets_ > 0 || !window_.is_open() || window_.is_resting(cycle)) return;
    Multicast& multicast = multicasts_.front();
    const auto piece = multicast.unsent.first(std::min(multicast.piece_bytes, multicast.unsent.size()));
    multicast.unsent = multicast.unsent.subspan(piece.size());
    const Envelope envelope = open_piece(cycle, multicast, flits_for(piece.size()));
    queue_phase(multicast.job, envelope.more ? multicast.phase : std::move(multicast.phase), envelope, piece);
    if (envelope.more) return;
    --jobs_[multicast.job - first_job_].packets_left;
    multicasts_.pop_front();
}

void Sender::pass_on(Ledger::Entry& entry, const Packet& packet) {
    const Envelope& envelope = packet.envelope;
    const Torus& torus = context_.options.torus;
    if (Phase phase = envelope.relay.is_empty() ? Phase() : plan_relay(torus, node_, envelope.relay);
        !phase.is_empty()) {
        const Job& job = jobs_.push_back({&entry, 0, packet.payload});
        ++unsent_messages_;
        queue_phase(newest_job(), std::move(phase), envelope, job.relayed_bytes);
    } else if (envelope.acknowledger == node_) {
        queue(number(context_.first_hop(node_, envelope.source).port),
              {PacketWriter(torus, envelope.source, Acknowledgement{envelope.number.value()})});
    }
}

void Sender::acknowledged(Cycle cycle, MessageNumber message_number) {
    if (!window_.acknowledge(cycle, message_number)) {
        throw NetworkFailure(fmt::format("at cycle {} node {} got an acknowledgement that nobody owes it",
                                         with_commas(cycle + 1), number(node_)),
                             cycle + 1, {node_});
    }
    start_next_piece(cycle);
}

void Sender::queue_phase(std::uint64_t job, Phase phase, Envelope envelope, std::span<const std::byte> bytes) {
    for (Worm& worm : phase.worms) {
        envelope.relay = std::move(worm.relay);
        envelope.acknowledger = worm.destinations.back();
        const int port = number(worm.first_hop);
        queue(port, {PacketWriter(context_.options.torus, node_, worm, envelope, bytes), job, Node{}, true,
                     std::make_unique<Worm>(std::move(worm)), envelope.source == node_});
    }
    for (Unicast& unicast : phase.unicasts) {
        envelope.relay = std::move(unicast.relay);
        envelope.acknowledger = unicast.destination;
        queue_unicast(job, unicast.destination, envelope, bytes);
    }
}

void Sender::queue_unicast(std::uint64_t job, Node destination, const Envelope& envelope,
                           std::span<const std::byte> bytes) {
    const int port = destination == node_ ? loopback : number(context_.first_hop(node_, destination).port);
    const bool numbered = envelope.number.has_value();
    queue(port, {PacketWriter(context_.options.torus, destination, envelope, bytes), job, destination, numbered,
                 nullptr, numbered && envelope.source == node_});
}

void Sender::queue(int port, QueuedPacket&& packet) {
    packet.order = next_order_++;
    if (packet.job) ++jobs_[*packet.job - first_job_].packets_left;
    if (packet.holds_up_multicasts) ++own_packets_;
    queues_[port].push_back(std::move(packet));
    waiting_queues_ |= 1U << port;
}

Sender::Injected Sender::inject(Cycle cycle, bool self_is_ready) {
    const unsigned links = context_.fabric.injection_ready(node_) & ((1U << loopback) - 1);
    unsigned ports = waiting_queues_ & (links | static_cast<unsigned>(self_is_ready) << loopback);
    if (context_.options.port_model == PortModel::one && (ports & (ports - 1)) != 0) ports = oldest_of(ports);
    Injected injected;
    for (; ports != 0; ports &= ports - 1) inject_from(std::countr_zero(ports), cycle, injected);
    start_next_piece(cycle);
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

void Sender::report_start(Cycle cycle, int port, const QueuedPacket& packet) const {
    const Link hop{node_, static_cast<Port>(port)};
    if (!packet.job) return context_.ledger.acknowledgement_started(cycle, hop);
    Ledger::Entry& entry = *jobs_[*packet.job - first_job_].entry;
    if (packet.worm) return context_.ledger.worm_started(cycle, entry, *packet.worm, hop);
    context_.ledger.unicast_started(cycle, entry, packet.numbered, packet.destination,
                                    port == loopback ? std::nullopt : std::optional(hop));
}

void Sender::inject_from(int port, Cycle cycle, Injected& injected) {
    QueuedPacket& packet = queues_[port].front();
    if (!packet.writer.has_started()) report_start(cycle, port, packet);

    const Flit flit = packet.writer.next();
    if (port == loopback) {
        injected.to_self = flit;
    } else {
        context_.fabric.inject(node_, static_cast<Port>(port), flit);
    }
    if (!flit.tail) return;

    const auto job_number = packet.job;
    if (packet.holds_up_multicasts) --own_packets_;
    queues_[port].pop_front();
    if (queues_[port].empty()) waiting_queues_ &= ~(1U << port);
    if (!job_number) return;
    Job& job = jobs_[*job_number - first_job_];
    if (--job.packets_left > 0) return;
    if (job.acknowledged_on_leaving) (void)window_.acknowledge(cycle, *job.acknowledged_on_leaving);
    job.relayed_bytes = std::vector<std::byte>();
    --unsent_messages_;
    injected.finished_a_message = true;
    for (; !jobs_.empty() && jobs_.front().packets_left == 0; ++first_job_) jobs_.pop_front();
}

}  // namespace ouro
