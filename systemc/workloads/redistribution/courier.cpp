#include "workloads/redistribution/courier.hpp"

namespace ouro::redistribution {
namespace {

/// MPI counts in int.
constexpr Count max_parcel_bytes = Count{1} << 30;
constexpr int parcel_tag = 0;

void add_parcels(std::vector<Parcel>& parcels, const Courier::End& end, std::size_t step, Count element_bytes) {
    if (step >= end.transfers.size()) return;
    const Transfer& transfer = end.transfers[step];
    if (end.part.keeps(transfer.peer)) return;
    const Count bytes = transfer.length * element_bytes;
    for (Count done = 0; done < bytes; done += max_parcel_bytes) {
        parcels.push_back({end.part.message(transfer.peer) + transfer.offset * element_bytes + done,
                           static_cast<int>(std::min(bytes - done, max_parcel_bytes)), end.peer_ranks[transfer.peer]});
    }
}

bool is_whole(const Parcel& parcel, const MPI_Status& status) {
    int bytes = 0;
    MPI_Get_count(&status, MPI_BYTE, &bytes);
    return bytes == parcel.bytes;
}

}  // namespace

Courier::Courier(MPI_Comm comm, const End& source, const End& target, Count element_bytes) : comm_(comm) {
    for (std::size_t step = 0; step < std::max(source.transfers.size(), target.transfers.size()); ++step) {
        add_parcels(sends_, source, step, element_bytes);
        add_parcels(receives_, target, step, element_bytes);
        sends_.resize(std::max(sends_.size(), receives_.size()));
        receives_.resize(sends_.size());
    }
    requests_.resize(2 * sends_.size());
    statuses_.resize(requests_.size());
}

bool Courier::run_in_steps(bool ready) {
    bool whole = true;
    for (std::size_t step = 0; step < sends_.size(); ++step) {
        const Parcel& out = sends_[step];
        const Parcel& in = receives_[step];
        MPI_Status status;
        MPI_Sendrecv(out.first, ready ? out.bytes : 0, MPI_BYTE, out.rank, parcel_tag, in.first, in.bytes, MPI_BYTE,
                     in.rank, parcel_tag, comm_, &status);
        whole = whole && is_whole(in, status);
    }
    return whole;
}

void Courier::start(bool ready) {
    MPI_Request* request = requests_.data();
    for (const Parcel& in : receives_) MPI_Irecv(in.first, in.bytes, MPI_BYTE, in.rank, parcel_tag, comm_, request++);
    for (const Parcel& out : sends_) {
        MPI_Isend(out.first, ready ? out.bytes : 0, MPI_BYTE, out.rank, parcel_tag, comm_, request++);
    }
}

bool Courier::finish() {
    MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), statuses_.data());
    return std::equal(receives_.begin(), receives_.end(), statuses_.begin(), is_whole);
}

}  // namespace ouro::redistribution
