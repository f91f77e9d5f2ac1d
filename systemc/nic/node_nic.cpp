#include "nic/node_nic.hpp"

#include <stdexcept>

namespace ouro {

void check_sendable(const Nic& nic, const Torus& torus, const Message& message) {
    if (!nic.can_send()) throw std::logic_error("Nic::send needs can_send");
    if (message.destinations.empty()) throw std::invalid_argument("a message needs a destination");
    for (const Node destination : message.destinations) (void)torus.node(number(destination));
}

NodeNic::NodeNic(const NicContext& context, NicClock& clock, Node node)
    : context_(context),
      clock_(clock),
      node_(node),
      sender_(context, node),
      readers_(context.options.torus.ports() * max_vcs + 1) {}

Ticket NodeNic::send(const Message& message) {
    check_sendable(*this, context_.options.torus, message);
    stay_awake();
    return sender_.send(clock_.now(), message);
}

std::optional<Delivery> NodeNic::receive() {
    if (deliveries_.empty()) return std::nullopt;
    std::optional<Delivery> delivery = std::move(deliveries_.front());
    deliveries_.pop_front();
    return delivery;
}

void NodeNic::accept(Cycle cycle, const TappedFlit& tapped) {
    if (context_.options.port_model == PortModel::all) return reassemble(cycle, tapped);
    skid_.push_back(TappedFlit(tapped));
    stay_awake();
}

bool NodeNic::step(Cycle cycle) {
    if (sender_.has_work()) {
        const Sender::Injected injected = sender_.inject(cycle, taps_are_ready_);
        if (injected.finished_a_message) sent_.notify_next_cycle(clock_);
        // A node's flits to itself have the reader after those of the last link.
        if (const auto& flit = injected.to_self) {
            accept(cycle, {.data = flit->data,
                           .node = node_,
                           .port = static_cast<Port>(context_.options.torus.ports()),
                           .tail = flit->tail});
        }
    }
    if (!skid_.empty()) {
        reassemble(cycle, skid_.front());
        skid_.pop_front();
        // A tap answers two cycles later, so one flit in hand keeps the port busy until then.
        taps_are_ready_ = skid_.size() <= 1;
        context_.fabric.set_tap_ready(node_, taps_are_ready_ ? ~std::uint64_t{0} : 0);
    }
    is_awake_ = sender_.has_work() || !skid_.empty();
    return is_awake_;
}

void NodeNic::stay_awake() {
    if (!std::exchange(is_awake_, true)) clock_.wake(*this);
}

void NodeNic::reassemble(Cycle cycle, const TappedFlit& tapped) {
    PacketReader& reader = readers_[number(tapped.port) * max_vcs + number(tapped.vc)];
    reader.add(tapped.data);
    if (!tapped.tail) return;

    auto arrived = reader.take(tapped.multicast);
    if (const auto* acknowledgement = std::get_if<Acknowledgement>(&arrived)) {
        sender_.acknowledged(cycle, acknowledgement->number);
        stay_awake();
    } else {
        take(cycle, std::get<std::optional<Packet>>(std::move(arrived)));
    }
}

void NodeNic::take(Cycle cycle, std::optional<Packet> packet) {
    if (packet && packet->envelope.number) {
        sender_.pass_on(context_.ledger.owner_of(cycle + 1, node_, packet), *packet);
        if (sender_.has_work()) stay_awake();
        if (!packet->envelope.relay.leaves_a_copy_at(node_) || !pieces_.complete(*packet)) return;
    }
    context_.ledger.delivered(cycle + 1, node_, packet);
    deliveries_.push_back({packet->envelope.source, std::move(packet->payload)});
    received_.notify_next_cycle(clock_);
}

}  // namespace ouro
