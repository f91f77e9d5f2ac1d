// What it costs a rank to start a transfer, and what observers hear of it. The mailbox does the rest.
#include <algorithm>

#include "mpi/runtime/machine.hpp"

namespace ouro::mpi {

void SimulatedRank::count_sent(std::span<const int> destinations, std::size_t bytes) {
    for (const int destination : destinations) {
        Volume& volume = totals_.sent[destination];
        ++volume.messages;
        volume.bytes += bytes;
    }
}

ShipmentPointer SimulatedRank::start_send(RemoteBuffer buffer, const Match& to, CommunicatorId communicator,
                                          std::span<const int> destinations, bool is_multicast) {
    const std::size_t bytes = buffer.size();
    if (!buffer.is_contiguous()) work(options_.cycles_for(bytes));
    pay_overheads(1);
    auto shipment = std::make_shared<Shipment>(Shipment{mailbox_, true, to, std::move(buffer), call_, bytes});
    count_sent(destinations, bytes);
    if (!to.is_in_collective()) requests_[shipment->buffer.handle()] = shipment;
    machine_.witness.sent(now(), *shipment, communicator, destinations, is_multicast);
    return shipment;
}

ShipmentPointer SimulatedRank::start_receive(const BufferOutline& buffer, const Match& from) {
    auto shipment = std::make_shared<Shipment>(Shipment{mailbox_, false, from, {process_, buffer}, call_});
    if (!from.is_in_collective()) requests_[buffer.handle] = shipment;
    machine_.witness.posted(now(), *shipment);
    return shipment;
}

void SimulatedRank::carry_out(const command::Send& send, Tail data) {
    const auto shipment =
        start_send({process_, send.buffer, data}, send.to, send.communicator, {&send.to.peer, 1}, false);
    shipment->is_taken_as_done = send.is_taken_as_done;
    mailbox_.send(shipment, send.is_synchronous);
}

void SimulatedRank::carry_out(const command::Receive& receive, Tail) {
    const ShipmentPointer shipment = start_receive(receive.buffer, receive.from);
    if (auto message = set_aside_.extract(receive.probed))
        return mailbox_.receive(shipment, std::move(message.mapped()));
    mailbox_.receive(shipment);
}

void SimulatedRank::carry_out(const command::Multicast& multicast, Tail receivers) {
    const std::vector<int> others = items_in<int>(receivers);
    auto shipment = start_send({process_, multicast.buffer}, multicast.to, multicast.communicator, others, true);
    const Node node = options_.placement.nodes[number()];
    Receivers where{.nodes = options_.placement.nodes_of(others)};
    where.here = std::erase(where.nodes, node) > 0;
    where.plan = machine_.advisor.plan(node, where.nodes, shipment->bytes, sizeof(PacketHeader));
    core_.outbox.stream(std::move(where), PacketKind::multicast, multicast.to, std::move(shipment));
}

void SimulatedRank::carry_out(const command::ReceiveMulticast& receive, Tail) {
    core_.multicasts.receive(start_receive(receive.buffer, receive.from), receive.readers);
}

void SimulatedRank::carry_out(const command::Combine& combine, Tail members_and_data) {
    pay_overheads(1);
    const Tail data = members_and_data.last(combine.buffer.size);
    std::vector<int> members = items_in<int>(members_and_data.first(members_and_data.size() - data.size()));
    const int root = combine.operation.peer;
    const Node node = options_.placement.nodes[number()];
    auto tree = machine_.trees.find(members, root, combine.combining.shape);

    // In the traffic between ranks, a node's first rank stands for its combiner.
    std::vector<int> receivers;
    std::optional<Plan> plan;
    if (number() != root) {
        receivers = {
            tree->first_rank(tree->first_rank(node) == number() ? tree->stations.at(node).parent.value() : node)};
    } else if (combine.combining.is_for_all) {
        receivers = std::move(members);
        std::erase(receivers, root);
        plan = machine_.advisor.plan(node, tree->senders, data.size(), CombinerPacket::header_bytes);
    }
    count_sent(receivers, data.size());
    machine_.witness.tell(&MpiObserver::combiner_joined, now(), Junction{combine.operation, node}, number(), receivers,
                          data.size());

    const bool gets_result = combine.combining.is_for_all || number() == root;
    auto shipment = std::make_shared<Shipment>(
        Shipment{mailbox_, !gets_result, combine.operation, {process_, combine.buffer}, call_});
    shipment->is_combined = true;
    core_.combiner.join({std::move(shipment), {data.begin(), data.end()}}, combine.combining, std::move(tree), plan);
}

void SimulatedRank::carry_out(const command::Cancel& cancel, Tail) {
    mailbox_.cancel(requests_.at(cancel.handle));
}

void SimulatedRank::carry_out(const command::Release& release, Tail) {
    const ShipmentPointer shipment = std::move(requests_.extract(release.handle).mapped());
    if (shipment->cancelled) return;
    for (const auto& record : shipment->records) {
        if (release.is_completed) {
            const auto event = shipment->is_send ? &MpiObserver::send_completed : &MpiObserver::receive_completed;
            machine_.witness.tell(event, now(), call_, *record);
        } else if (shipment->is_send) {
            machine_.witness.tell(&MpiObserver::send_freed, now(), *record);
        }
    }
}

void SimulatedRank::carry_out(const command::Found& found, Tail) {
    if (mailbox_.peek(found.message) == nullptr) return;  // Its sender has just cancelled it.
    machine_.witness.found(now(), found.message, number());
    if (found.set_aside != 0) set_aside_.emplace(found.set_aside, mailbox_.take(found.message));
}

void SimulatedRank::send_one_sided(PacketKind kind, const command::Post& post, Tail packet) {
    Volume& volume = totals_.sent[post.peer];
    volume.messages += post.starts_message ? 1 : 0;
    volume.bytes += post.payload_bytes;
    machine_.witness.tell(&MpiObserver::one_sided_posted, number(), post.peer, post.payload_bytes);
    MpiPacket wrapped(kind, number(), {post.peer, 0, 0}, packet.size());
    std::ranges::copy(packet, wrapped.payload().begin());
    core_.outbox.post(options_.placement.nodes[post.peer], std::move(wrapped), machine_.witness.unused_id());
}

void SimulatedRank::carry_out(const command::Post& post, Tail packet) {
    if (post.starts_message) pay_overheads(1);
    if (core_.mailboxes().contains(post.peer)) work(options_.cycles_for(post.payload_bytes));
    send_one_sided(PacketKind::one_sided, post, packet);
}

void SimulatedRank::serve_one_sided(int source, Tail packet) {
    // A reply may come straight back here, so all are fetched before any is sent.
    std::vector<Batch> frames{process_.ask(notice::Serve{source}, packet)};
    while (frames.back().size() > longest_tail / 2) frames.push_back(process_.ask(notice::MoreReplies()));
    for (const Batch& frame : frames) {
        read_frame<Command>(frame, [this]<typename Any>(const Any& post, Tail reply) {
            if constexpr (std::is_same_v<Any, command::Post>) send_one_sided(PacketKind::one_sided_reply, post, reply);
        });
    }
}

void SimulatedRank::carry_out(const command::Lock& lock, Tail) {
    machine_.witness.tell(lock.is_acquired ? &MpiObserver::lock_acquired : &MpiObserver::lock_released, now(), number(),
                          lock.record);
}

void SimulatedRank::carry_out(const command::Choose& choose, Tail members) {
    process_.resume({.now = now(), .choice = machine_.advisor.choose(items_in<int>(members), choose.job)});
}

void SimulatedRank::carry_out(const command::CommunicatorCreated& created, Tail members) {
    const std::vector<int> ranks = items_in<int>(members);
    machine_.witness.tell(&MpiObserver::communicator_created, number(), created.id,
                          std::span(ranks).first(created.members), std::span(ranks).subspan(created.members));
}

void SimulatedRank::carry_out(const command::CollectiveEntered& entered, Tail) {
    CollectiveRecord record = entered.record;
    record.call = collective_calls_[{record.communicator, record.instance}] = call_;
    machine_.witness.tell(&MpiObserver::collective_entered, record);
}

void SimulatedRank::carry_out(const command::CollectiveCompleted& completed, Tail) {
    CollectiveRecord record = completed.record;
    record.call = collective_calls_.extract({record.communicator, record.instance}).mapped();
    machine_.witness.tell(&MpiObserver::collective_completed, now(), call_, record);
}

}  // namespace ouro::mpi
