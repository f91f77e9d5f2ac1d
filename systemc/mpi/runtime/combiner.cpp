#include "mpi/runtime/combiner.hpp"

#include "mpi/common/predefined.hpp"
#include "mpi/runtime/mailbox.hpp"
#include "nic/packet_format.hpp"

namespace ouro::mpi {

Cycle Combiner::adding_cycles(std::size_t bytes) {
    return std::max<Cycle>(flits_for(bytes), 1);
}

Combiner::Combiner(const sc_core::sc_module_name& name, Surroundings& surroundings, Outbox& outbox, Node node)
    : sc_module(name), surroundings_(surroundings), outbox_(outbox), node_(node) {
    SC_METHOD(leave_adder);
    sensitive << total_is_due_;
    dont_initialize();
}

std::vector<std::byte>* Combiner::Operation::next_operand() {
    if (added < station->ranks.size()) {
        const auto found = contributions.find(station->ranks[added]);
        return found == contributions.end() ? nullptr : &found->second.data;
    }
    const std::size_t child = added - station->ranks.size();
    const auto found = child < station->children.size() ? partials.find(station->children[child]) : partials.end();
    return found == partials.end() ? nullptr : &found->second;
}

int Combiner::Operation::awaited_rank() const {
    if (added < station->ranks.size()) return station->ranks[added];
    const std::size_t child = added - station->ranks.size();
    if (child < station->children.size()) return tree->first_rank(station->children[child]);
    return station->parent ? tree->first_rank(*station->parent) : station->ranks.front();
}

void Combiner::join(Contribution contribution, const Combining& combining, std::shared_ptr<const CombiningTree> tree,
                    std::optional<Plan> plan) {
    const Match name = contribution.shipment->match;
    const int rank = contribution.shipment->owner.rank();
    const CombiningTree::Station* station = &tree->stations.at(node_);
    const auto [entry, is_new] = open_.try_emplace(name, Operation{combining, std::move(tree), station});
    Operation& operation = entry->second;
    // The total starts as the first rank's operand, so it is of that rank's type even if the program errs.
    if (rank == station->ranks.front()) {
        operation.combining = combining;
        operation.plan = plan;
    }
    operation.contributions.emplace(rank, std::move(contribution));
    if (is_new) gather_early(name, operation);
    add_operands(name, operation);
}

/// It remembers how many it has refused but not which, so it asks every child that is missing.
void Combiner::gather_early(const Match& name, Operation& operation) {
    for (const Node child : operation.station->children) {
        if (auto early = early_.extract({name, child})) {
            operation.partials[child] = std::move(early.mapped());
        } else if (refused_ > 0) {
            send({{child}}, {Signal::wanted, name});
        }
    }
}

void Combiner::deliver(Node source, CombinerPacket packet) {
    const Match name = packet.operation;
    const Signal signal = packet.signal;
    const auto found = open_.find(name);
    Operation* operation = found == open_.end() ? nullptr : &found->second;
    const bool is_partial = signal == Signal::partial || signal == Signal::partial_again;
    // A result may overtake `taken`, and `wanted` also goes to children that were not refused.
    const bool matters = is_partial || (operation != nullptr && (signal != Signal::wanted || operation->is_refused));
    surroundings_.witness.combiner_heard({name, node_}, source, signal == Signal::result, matters);

    if (signal == Signal::taken || signal == Signal::refused) --unanswered_;
    if (is_partial) {
        on_partial(source, std::move(packet));
    } else if (matters && signal == Signal::refused) {
        operation->is_refused = true;
    } else if (matters && signal == Signal::wanted) {
        unsent_.emplace_back(name, Signal::partial_again);
    } else if (matters && signal == Signal::result) {
        operation->total = std::move(packet.data);
        finish(name);
    } else if (matters && !operation->combining.is_for_all) {
        finish(name);
    }
    send_partials();
}

void Combiner::on_partial(Node child, CombinerPacket packet) {
    const Match name = packet.operation;
    const auto found = open_.find(name);
    const bool has_room = found != open_.end() || early_.size() < most_early;
    send({{child}}, {has_room ? Signal::taken : Signal::refused, name});
    if (packet.signal == Signal::partial_again) --refused_;
    if (found != open_.end()) {
        found->second.partials[child] = std::move(packet.data);
        add_operands(name, found->second);
    } else if (has_room) {
        early_[{name, child}] = std::move(packet.data);
    } else {
        ++refused_;
    }
}

void Combiner::add_operands(const Match& name, Operation& operation) {
    const Cycle now = surroundings_.network.now();
    const std::size_t operands = operation.station->ranks.size() + operation.station->children.size();
    while (std::vector<std::byte>* operand = operation.next_operand()) {
        operation.longest = std::max(operation.longest, operand->size());
        if (operation.added++ == 0) {
            operation.total = std::move(*operand);
            adder_free_at_ = std::max(adder_free_at_, now);
        } else {
            operand->resize(operation.total.size());
            const auto [kind, type] = operation.combining.arithmetic;
            if (!operand->empty()) predefined_operation(kind, type)(*operand, operation.total);
            // A partial result is added while its flits arrive, if its turn has come and the adder is free.
            const bool is_partial = operation.added > operation.station->ranks.size();
            const Cycle start = is_partial ? adder_free_at_ : std::max(adder_free_at_, now);
            adder_free_at_ = std::max(start + adding_cycles(operand->size()), now);
        }
        if (operation.added < operands) continue;
        if (operands == 1) return pass_on(name);
        in_adder_.emplace_back(adder_free_at_ + adder_latency, name);
        total_is_due_.notify(surroundings_.network.duration(in_adder_.front().first - now));
    }
}

void Combiner::leave_adder() {
    const Cycle now = surroundings_.network.now();
    for (; !in_adder_.empty() && in_adder_.front().first <= now; in_adder_.pop_front())
        pass_on(in_adder_.front().second);
    if (!in_adder_.empty()) total_is_due_.notify(surroundings_.network.duration(in_adder_.front().first - now));
}

void Combiner::pass_on(const Match& name) {
    const Operation& operation = open_.at(name);
    if (operation.station->parent) {
        unsent_.emplace_back(name, Signal::partial);
        return send_partials();
    }
    if (operation.combining.is_for_all && !operation.tree->senders.empty())
        send({.nodes = operation.tree->senders, .plan = operation.plan}, {Signal::result, name, operation.total});
    finish(name);
}

void Combiner::send_partials() {
    for (; !unsent_.empty() && unanswered_ < most_unanswered; unsent_.pop_front(), ++unanswered_) {
        const auto& [name, signal] = unsent_.front();
        const Operation& operation = open_.at(name);
        send({{operation.station->parent.value()}}, {signal, name, operation.total});
    }
}

void Combiner::send(Receivers receivers, const CombinerPacket& packet) {
    const std::uint64_t id = surroundings_.witness.combiner_sent(surroundings_.network.now(), {packet.operation, node_},
                                                                 receivers.nodes, packet.signal == Signal::result);
    outbox_.post(std::move(receivers), MpiPacket(packet.to_bytes()), id);
}

void Combiner::finish(const Match& name) {
    const Operation operation = std::move(open_.extract(name).mapped());
    const Witness& witness = surroundings_.witness;
    const Junction junction{name, node_};
    for (const auto& [rank, contribution] : operation.contributions) {
        Shipment& shipment = *contribution.shipment;
        shipment.bytes = std::max(operation.longest, operation.total.size());
        if (!shipment.is_send) shipment.buffer.write(0, operation.total);
        witness.tell(&MpiObserver::combiner_released, surroundings_.network.now(), junction, rank, !shipment.is_send);
        shipment.owner.finish(shipment);
    }
    witness.tell(&MpiObserver::combiner_closed, junction);
}

std::vector<notice::Describe::Peer> Combiner::awaited_by(int rank) const {
    std::vector<notice::Describe::Peer> peers;
    for (const auto& [name, operation] : open_) {
        const auto own = operation.contributions.find(rank);
        if (own != operation.contributions.end() && peers.size() < longest_tail / sizeof(peers[0]))
            peers.push_back({own->second.shipment->buffer.handle(), operation.awaited_rank()});
    }
    return peers;
}

}  // namespace ouro::mpi
