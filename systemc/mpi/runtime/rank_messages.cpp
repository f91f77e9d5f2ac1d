// What it costs a rank to start a transfer. The mailbox does the rest.
#include <algorithm>

#include "mpi/runtime/machine.hpp"
#include "mpi/runtime/rank.hpp"

namespace ouro::mpi {

TransferPointer Rank::start_send(const Match& to, Buffer buffer, CommunicatorId communicator,
                                 std::span<const int> destinations, bool is_multicast) {
    const std::size_t bytes = buffer.size();
    if (!buffer.is_contiguous()) work_on(bytes);
    work(options_.overhead);
    auto transfer = std::make_shared<Transfer>(Transfer{mailbox_, true, to, std::move(buffer), call_, bytes});
    for (const int destination : destinations) {
        Volume& volume = totals_.sent[destination];
        ++volume.messages;
        volume.bytes += bytes;
    }
    machine_.witness.sent(now(), *transfer, communicator, destinations, is_multicast);
    return transfer;
}

TransferPointer Rank::send(const Match& to, CommunicatorId communicator, Buffer buffer, bool synchronous) {
    auto transfer = start_send(to, std::move(buffer), communicator, {&to.peer, 1}, false);
    mailbox_.send(transfer, synchronous);
    return transfer;
}

TransferPointer Rank::receive(const Match& from, Buffer buffer, std::optional<MpiPacket> message) {
    auto transfer = std::make_shared<Transfer>(Transfer{mailbox_, false, from, std::move(buffer), call_});
    machine_.witness.posted(now(), *transfer);
    if (message) {
        mailbox_.receive(transfer, std::move(*message));
    } else {
        mailbox_.receive(transfer);
    }
    return transfer;
}

TransferPointer Rank::multicast(const Group& group, const Match& to, CommunicatorId communicator, Plan plan,
                                Buffer buffer) {
    std::vector<int> others = group.members();
    std::erase(others, number());
    auto transfer = start_send(to, std::move(buffer), communicator, others, true);

    Receivers receivers{.nodes = options_.placement.nodes_of(others), .plan = plan};
    receivers.here = std::erase(receivers.nodes, node()) > 0;
    if (receivers.nodes.size() == 1) receivers.plan.reset();
    core_.outbox.stream(std::move(receivers), PacketKind::multicast, to, transfer);
    return transfer;
}

TransferPointer Rank::receive_multicast(const Group& group, const Match& from, Buffer buffer) {
    auto transfer = std::make_shared<Transfer>(Transfer{mailbox_, false, from, std::move(buffer), call_});
    machine_.witness.posted(now(), *transfer);
    const auto readers = std::ranges::count_if(core_.mailboxes(), [&](const auto& entry) {
        return entry.first != from.peer && group.place_of(entry.first).has_value();
    });
    core_.multicasts.receive(transfer, static_cast<int>(readers));
    return transfer;
}

}  // namespace ouro::mpi
