#pragma once

#include <vector>

#include "mpi/common/buffer.hpp"
#include "mpi/runtime/rank_process.hpp"

namespace ouro::mpi {

/// A buffer in a rank's process. The simulator holds no more of it than one piece.
class RemoteBuffer {
public:
    /// `start` is what the rank has sent along.
    RemoteBuffer(RankProcess& process, const BufferOutline& outline, Tail start = {})
        : process_(process), outline_(outline), piece_(start.begin(), start.end()) {}

    [[nodiscard]] Handle handle() const { return outline_.handle; }
    [[nodiscard]] std::size_t size() const { return outline_.size; }
    [[nodiscard]] bool is_contiguous() const { return outline_.is_contiguous; }

    /// The bytes after those that were read before.
    void read_next(Bytes into);
    /// It leaves out what lies past the end.
    void write(std::size_t position, Tail from) const;

private:
    RankProcess& process_;
    BufferOutline outline_;
    std::vector<std::byte> piece_;
    std::size_t piece_start_ = 0;
    std::size_t position_ = 0;
};

}  // namespace ouro::mpi
