#include "mpi/runtime/remote_buffer.hpp"

#include <algorithm>

namespace ouro::mpi {

void RemoteBuffer::read_next(Bytes into) {
    while (!into.empty()) {
        if (position_ == piece_start_ + piece_.size()) {
            const std::size_t length = std::min(longest_tail, size() - position_);
            piece_start_ = position_;
            piece_ = process_.ask(notice::Read{handle(), position_, length});
            piece_.resize(length);  // A rank that has died does not answer.
        }
        const std::size_t length = std::min(into.size(), piece_start_ + piece_.size() - position_);
        std::memcpy(into.data(), &piece_[position_ - piece_start_], length);
        position_ += length;
        into = into.subspan(length);
    }
}

void RemoteBuffer::write(std::size_t position, Tail from) const {
    while (position < size() && !from.empty()) {
        const std::size_t length = std::min({longest_tail, size() - position, from.size()});
        process_.tell(notice::Write{handle(), position}, from.first(length));
        position += length;
        from = from.subspan(length);
    }
}

}  // namespace ouro::mpi
