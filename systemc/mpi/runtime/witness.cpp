#include "mpi/runtime/witness.hpp"

#include "mpi/runtime/mailbox.hpp"

namespace ouro::mpi {

void Witness::sent(Cycle cycle, Shipment& send, CommunicatorId communicator, std::span<const int> destinations,
                   bool is_multicast) {
    send.id = next_id_++;
    if (observers_.empty()) return;
    const Match match{send.owner.rank(), send.match.context, send.match.tag};
    for (const int destination : destinations) {
        const MpiMessage message{send.id,    match.peer, destination, communicator, match.tag, match.is_in_collective(),
                                 send.bytes, send.call};
        unmatched_.emplace(Key{match, destination, is_multicast},
                           send.records.emplace_back(std::make_shared<MpiMessage>(message)));
        tell(&MpiObserver::message_sent, cycle, message);
    }
}

void Witness::posted(Cycle cycle, Shipment& receive) {
    receive.id = next_receive_id_++;
    tell(&MpiObserver::receive_posted, cycle, receive.call, receive.id, receive.match.is_in_collective());
}

void Witness::found(Cycle cycle, const Match& message, int destination) const {
    if (observers_.empty()) return;
    tell(&MpiObserver::message_found, cycle, *unmatched_.lower_bound({message, destination, false})->second);
}

void Witness::matched(Cycle cycle, Shipment& receive, bool is_multicast) {
    if (observers_.empty()) return;
    const auto found = unmatched_.lower_bound({receive.match, receive.owner.rank(), is_multicast});
    MpiMessage& message = *receive.records.emplace_back(std::move(found->second));
    unmatched_.erase(found);
    message.receive = receive.call;
    message.receive_id = receive.id;
    tell(&MpiObserver::message_matched, cycle, message);
}

void Witness::finished(Cycle cycle, const Shipment& shipment) {
    for (const auto& record : shipment.records) {
        (shipment.is_send ? record->released : record->arrived) = cycle;
        if (shipment.cancelled) {
            std::erase_if(unmatched_, [&](const auto& entry) { return entry.second == record; });
        } else {
            tell(shipment.is_send ? &MpiObserver::send_ended : &MpiObserver::receive_ended, cycle, *record);
        }
    }
    if (shipment.cancelled) {
        tell(&MpiObserver::transfer_cancelled, cycle, shipment.owner.rank(), shipment.is_send, shipment.id);
    }
}

std::uint64_t Witness::combiner_sent(Cycle cycle, const Junction& from, std::span<const Node> to, bool is_result) {
    const std::uint64_t id = next_id_++;
    if (observers_.empty()) return id;
    for (const Node node : to) between_combiners_.emplace(std::tuple(from, node, is_result), id);
    tell(&MpiObserver::combiner_sent, cycle, from, id, static_cast<int>(to.size()));
    return id;
}

void Witness::combiner_heard(const Junction& at, Node from, bool is_result, bool matters) {
    if (observers_.empty()) return;
    const auto sent =
        between_combiners_.extract(between_combiners_.lower_bound({{at.operation, from}, at.node, is_result}));
    tell(&MpiObserver::combiner_heard, at, sent.mapped(), matters);
}

}  // namespace ouro::mpi
