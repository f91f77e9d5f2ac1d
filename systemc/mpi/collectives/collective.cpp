#include "mpi/collectives/collective.hpp"

#include <climits>

#include "mpi/collectives/methods.hpp"

namespace ouro::mpi {

Collective::Collective(Rank& rank, GroupPointer group, GroupPointer remote, Context context,
                       const CollectiveRecord& collective_record)
    : record(collective_record), rank_(rank), group_(std::move(group)), remote_(std::move(remote)), context_(context) {}

Task Collective::perform_best(const Job& job) {
    Method method;
    if (rank_.settings().chooses_collectives && !is_software_only && group_->size() > 1) {
        const Reduction none{.item_bytes = 0};
        const Reduction& reduction = job.reduction != nullptr ? *job.reduction : none;
        const JobOutline outline{static_cast<int>(job.kind), job.data.size(),    job.root,
                                 reduction.item_bytes,       reduction.commutes, reduction.is_predefined};
        const std::vector<Method> methods = methods_for(team(), job);
        if (methods.size() > 1) method = methods.at(rank_.choose(*group_, outline));
    }
    return perform(team(), job, method, rank_.settings().eager_limit);
}

void Collective::start(const std::shared_ptr<Collective>& self, Task task) {
    self->task_ = std::move(task);
    self->waiting = self->task_.handle();
    self->rank_.tell_observers(command::CollectiveEntered{self->record});
    self->rank_.run_in_background([self] { return self->step(); });
}

bool Collective::step() {
    while (!is_done()) {
        for (; known_done_ < transfers_.size(); ++known_done_) {
            const Transfer& transfer = *transfers_[known_done_];
            if (!transfer.done) return false;
            (transfer.is_send ? record.bytes_sent : record.bytes_received) += transfer.bytes;
            check_room(transfer.bytes, transfer.buffer.size());
        }
        transfers_.clear();
        known_done_ = 0;
        rank_.settle();
        std::exchange(waiting, {}).resume();
    }
    return true;
}

Match Collective::match(int rank) const {
    return {rank, context_, static_cast<int>(record.instance & INT_MAX)};
}

void Collective::check_room(std::size_t bytes, std::size_t room) {
    if (bytes > room && !truncation_) truncation_.emplace(bytes, room);
}

void Collective::send(int rank, const Buffer& buffer) {
    transfers_.push_back(rank_.send(match(rank), record.communicator, buffer, false, is_blocking));
}

void Collective::receive(int rank, const Buffer& buffer) {
    transfers_.push_back(rank_.receive(match(rank), buffer));
}

void Collective::multicast(const Group& group, Bytes bytes) {
    transfers_.push_back(rank_.multicast(group, match(rank_.number()), record.communicator, bytes));
}

void Collective::receive_multicast(const Group& group, int rank, Bytes bytes) {
    transfers_.push_back(rank_.receive_multicast(group, match(rank), bytes));
}

void Collective::combine_in_nics(const Group& group, int root, const Combining& combining, Bytes data) {
    transfers_.push_back(rank_.combine(group, match(root), combining, data));
    // One transfer stands for both the contribution and the result.
    if (!transfers_.back()->is_send) record.bytes_sent += data.size();
}

void Collective::copy(const Buffer& from, const Buffer& to) {
    check_room(from.size(), to.size());
    if (from.is_same_as(to)) return;
    to.copy_from(from);
    rank_.work_on(from.size());
}

void Collective::combine(const Reduction& reduction, Bytes left, Bytes right) {
    if (left.empty()) return;
    reduction.apply(left, right);
    // The program's own operation counts its blocks.
    if (reduction.is_predefined) rank_.work_on(left.size());
}

}  // namespace ouro::mpi
