#include "mpi/api/message_request.hpp"

namespace ouro::mpi {

std::optional<Match> match_for(const Communicator& communicator, int peer, int tag, bool is_receive) {
    static_assert(MPI_ANY_TAG == any);
    require(tag >= 0 || (is_receive && tag == MPI_ANY_TAG), MPI_ERR_TAG, "a tag of {} is negative", tag);
    if (peer == MPI_PROC_NULL) return std::nullopt;
    return Match{is_receive && peer == MPI_ANY_SOURCE ? any : communicator.world_rank(peer), communicator.context, tag};
}

MPI_Status status_of(const Communicator& communicator, const Match& from, std::size_t bytes) {
    return make_status(*communicator.peers().place_of(from.peer), from.tag, bytes);
}

MessageRequest::MessageRequest(Session& session, Mode mode, const void* data, int count, MPI_Datatype type, int peer,
                               int tag, MPI_Comm comm)
    : mode_(mode),
      communicator_(session.communicator(comm)),
      match_(match_for(*communicator_, peer, tag, mode == Mode::receive)) {
    buffer_ = session.buffer(data, match_ ? count : std::min(count, 0), type);
}

MessageRequest::MessageRequest(Session& session, void* data, int count, MPI_Datatype type, MPI_Message& message)
    : mode_(Mode::receive), is_active_(true) {
    if (message == MPI_MESSAGE_NO_PROC) {
        message = MPI_MESSAGE_NULL;
        return;
    }
    const auto probed = session.messages[message];
    session.blamed = communicator_ = probed->communicator;
    buffer_ = session.buffer(data, count, type);
    session.messages.remove(message);
    transfer_ = session.rank.receive(probed->from, buffer_, probed->handle);
}

Buffer MessageRequest::copied_data(Session& session) const {
    Buffer copy = Buffer::allocate(buffer_.size());
    copy.copy_from(buffer_);
    session.rank.work_on(copy.size());
    return copy;
}

void MessageRequest::copy_data(Session& session) {
    buffer_ = copied_data(session);
}

void MessageRequest::start(Session& session) {
    session.blamed = communicator_;
    require(!is_active_, MPI_ERR_REQUEST, "the request is already active");
    if (match_ && mode_ == Mode::receive) {
        transfer_ = session.rank.receive(*match_, buffer_);
    } else if (match_ && mode_ == Mode::buffered) {
        start_buffered(session);
    } else if (match_) {
        transfer_ = session.rank.send(*match_, communicator_->id, buffer_, mode_ == Mode::synchronous, is_blocking_);
    }
    is_active_ = true;
    is_cancelling_ = false;
}

// The attached buffer only sets the limit; the copy is the library's.
void MessageRequest::start_buffered(Session& session) {
    session.rank.look_for_news();
    session.buffered_sends.remove_if([](const TransferPointer& send) { return send->done; });
    std::size_t needed = buffer_.size() + MPI_BSEND_OVERHEAD;
    for (const auto& send : session.buffered_sends) needed += send->bytes + MPI_BSEND_OVERHEAD;
    require(needed <= session.attached_buffer.size(), MPI_ERR_BUFFER,
            "buffered sends need {} bytes, and MPI_Buffer_attach gave {}", needed, session.attached_buffer.size());
    transfer_ = session.buffered_sends.emplace_back(
        session.rank.send(*match_, communicator_->id, copied_data(session), false, false));
}

bool MessageRequest::is_done() const {
    return !transfer_ || transfer_->done || (mode_ == Mode::buffered && !is_cancelling_);
}

MPI_Status MessageRequest::status() const {
    if (!transfer_) return status_from_nobody;
    if (mode_ == Mode::receive && !transfer_->cancelled) {
        return status_of(*communicator_, transfer_->match, std::min(transfer_->bytes, buffer_.size()));
    }
    return make_status(MPI_ANY_SOURCE, MPI_ANY_TAG, 0, transfer_->cancelled);
}

void MessageRequest::complete(Session& session) {
    is_active_ = false;
    const TransferPointer transfer = std::exchange(transfer_, nullptr);
    if (!transfer) return;
    session.rank.release(*transfer, true);
    if (transfer->cancelled || transfer->bytes <= buffer_.size()) return;
    session.blamed = communicator_;
    require(false, MPI_ERR_TRUNCATE, "the message of {} bytes {} is truncated to a buffer of {}", transfer->bytes,
            describe_peer(*transfer), buffer_.size());
}

void MessageRequest::cancel(Session& session) {
    is_cancelling_ = true;
    if (transfer_ && !transfer_->done) session.rank.cancel(*transfer_);
}

bool MessageRequest::abandon(Session& session) {
    if (!transfer_) return false;
    session.rank.release(*transfer_, false);
    auto& sends = session.freed_sends;
    while (!sends.empty() && sends.front()->done) sends.pop_front();
    if (transfer_->is_send) sends.push_back(transfer_);
    return false;
}

}  // namespace ouro::mpi
