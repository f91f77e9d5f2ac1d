#include "mpi/api/collective_call.hpp"

#include "mpi/api/request.hpp"

namespace ouro::mpi {
namespace {

class CollectiveRequest final : public Request {
public:
    CollectiveRequest(CommunicatorPointer communicator, std::shared_ptr<Collective> collective)
        : communicator_(std::move(communicator)), collective_(std::move(collective)) {}

    [[nodiscard]] bool is_done() const override { return collective_->is_done(); }

    [[nodiscard]] std::size_t missing(const Rank& rank) const override {
        // Another collective may have a step to take sooner.
        if (rank.tasks_in_background() > 1) return 1;
        return std::ranges::count(collective_->transfers(), false, &Transfer::done);
    }

    [[nodiscard]] std::string describe() const override {
        std::vector<std::string> peers;
        for (const auto& transfer : collective_->transfers()) {
            if (!transfer->done) peers.push_back(std::to_string(transfer->match.peer));
        }
        peers.erase(std::unique(peers.begin(), peers.end()), peers.end());
        return "for " + joined_peers(std::move(peers));
    }

    void complete(Session& session) override {
        session.rank.tell_observers(command::CollectiveCompleted{collective_->record});
        const auto truncation = collective_->truncation();
        if (!truncation) return;
        session.blamed = communicator_;
        require(false, MPI_ERR_TRUNCATE, "{} bytes are truncated to a buffer of {}; the ranks' counts differ",
                truncation->first, truncation->second);
    }

private:
    CommunicatorPointer communicator_;
    std::shared_ptr<Collective> collective_;
};

}  // namespace

void require_apart(const Buffer& in, const Buffer& out) {
    require(in.size() == 0 || out.size() == 0 || !in.is_same_as(out), MPI_ERR_BUFFER,
            "the two buffers are the same; give MPI_IN_PLACE instead");
}

CollectiveCall::CollectiveCall(Session& own_session, CommunicatorPointer own_communicator, CollectiveShape shape,
                               std::optional<int> root)
    : session(own_session), communicator(std::move(own_communicator)), root_(root) {
    const int participants = communicator->group->size() + (is_between_groups() ? peer_count() : 0);
    CollectiveRecord record{{}, shape, communicator->id, communicator->collectives, participants};
    if (root && is_root()) {
        record.root = session.rank.number();
    } else if (root && !(is_between_groups() && is_bystander())) {
        record.root = communicator->world_rank(*root, MPI_ERR_ROOT);
    }
    collective_ = std::make_shared<Collective>(session.rank, communicator->group, communicator->remote,
                                               communicator->context + 1, record);
}

Buffer CollectiveCall::whole(const void* data, int count, MPI_Datatype type) const {
    return session.buffer(data, static_cast<MPI_Count>(checked_count(count)) * peer_count(), type);
}

Buffer CollectiveCall::own_part(const void* data, int count, MPI_Datatype type) const {
    return session.buffer(data, count, type, session.layout(type).extent() * count * communicator->rank);
}

Parcels CollectiveCall::parts(const void* data, int count, MPI_Datatype type) const {
    const MPI_Aint stride = session.layout(type).extent() * count;
    Parcels parcels;
    for (int peer = 0; peer < peer_count(); ++peer) parcels.push_back(session.buffer(data, count, type, stride * peer));
    return parcels;
}

Parcels CollectiveCall::parts(const void* data, const int* counts, const int* offsets, MPI_Datatype type) const {
    const MPI_Aint extent = session.layout(type).extent();
    given(counts), given(offsets);
    Parcels parcels;
    for (int peer = 0; peer < peer_count(); ++peer)
        parcels.push_back(session.buffer(data, counts[peer], type, extent * offsets[peer]));
    return parcels;
}

Parcels CollectiveCall::parts(const void* data, const int* counts, const int* byte_offsets,
                              const MPI_Datatype* types) const {
    Parcels parcels(peer_count());
    for (int peer = 0; peer < peer_count(); ++peer) {
        if (counts[peer] != 0) parcels[peer] = session.buffer(data, counts[peer], types[peer], byte_offsets[peer]);
    }
    return parcels;
}

Parcels CollectiveCall::for_root(const Buffer& buffer) const {
    Parcels parcels(peer_count());
    parcels[*root_] = buffer;
    return parcels;
}

Task CollectiveCall::exchange_with_peers(Parcels sends, Parcels receives) const {
    for (std::size_t peer = 0; peer < std::min(sends.size(), receives.size()); ++peer)
        require_apart(sends[peer], receives[peer]);
    return exchange(is_between_groups() ? collective_->remote_team() : collective_->team(), std::move(sends),
                    std::move(receives));
}

void CollectiveCall::run(Task task, std::optional<MPI_Request*> request) {
    ++communicator->collectives;
    collective_->is_blocking = !request;
    Collective::start(collective_, std::move(task));
    if (!request) return CollectiveRequest(communicator, collective_).wait(session);
    **request = session.requests.add(std::make_shared<CollectiveRequest>(communicator, collective_));
}

}  // namespace ouro::mpi
