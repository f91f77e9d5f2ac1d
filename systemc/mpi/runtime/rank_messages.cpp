// What it costs a rank to start a transfer, and what observers hear of it. The mailbox does the rest.
#include <algorithm>

#include "mpi/runtime/machine.hpp"

namespace ouro::mpi {

ShipmentPointer SimulatedRank::start_send(RemoteBuffer buffer, const Match& to, CommunicatorId communicator,
                                          std::span<const int> destinations, bool is_multicast) {
    const std::size_t bytes = buffer.size();
    if (!buffer.is_contiguous()) work(options_.cycles_for(bytes));
    work(options_.overhead);
    auto shipment = std::make_shared<Shipment>(Shipment{mailbox_, true, to, std::move(buffer), call_, bytes});
    for (const int destination : destinations) {
        Volume& volume = totals_.sent[destination];
        ++volume.messages;
        volume.bytes += bytes;
    }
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
    Receivers where{.nodes = options_.placement.nodes_of(others), .plan = machine_.advisor.plan()};
    where.here = std::erase(where.nodes, options_.placement.nodes[number()]) > 0;
    if (where.nodes.size() == 1) where.plan.reset();
    core_.outbox.stream(std::move(where), PacketKind::multicast, multicast.to, std::move(shipment));
}

void SimulatedRank::carry_out(const command::ReceiveMulticast& receive, Tail) {
    core_.multicasts.receive(start_receive(receive.buffer, receive.from), receive.readers);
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
