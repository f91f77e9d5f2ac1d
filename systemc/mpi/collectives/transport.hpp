#pragma once

#include <coroutine>
#include <cstdint>
#include <functional>
#include <optional>

#include "mpi/common/buffer.hpp"
#include "mpi/common/combining.hpp"
#include "mpi/common/group.hpp"

namespace ouro::mpi {

/// An operation on packed items.
struct Reduction {
    std::size_t item_bytes = 1;
    bool commutes = true;
    bool is_predefined = true;
    /// right = left op right, item by item.
    std::function<void(Bytes left, Bytes right)> apply;
    Arithmetic arithmetic;  ///< If it is predefined.
};

/// A collective that the network's hardware can serve. A barrier is an allreduce of nothing.
struct Job {
    enum class Kind : std::uint8_t { broadcast, allreduce, allgather, reduce };

    Kind kind;
    Bytes data;  ///< All of the result, with this rank's contribution in its place.
    int root = 0;
    const Reduction* reduction = nullptr;
};

/// A way to do a job.
struct Method {
    bool multicasts = false;
    int radix = 2;  ///< Of the tree that collects the data, or word that the ranks are ready.
    int reach = 0;  ///< Every so manyth rank multicasts a part of the result; with 0, one rank all of it.
    std::optional<TreeShape> combines;  ///< The NICs do all of the job.
};

/// What carries one rank's part in one collective. Ranks are those of the whole run.
class Transport {
public:
    virtual ~Transport() = default;

    virtual void send(int rank, const Buffer& buffer) = 0;
    virtual void receive(int rank, const Buffer& buffer) = 0;
    /// To the rest of the group; at most once.
    virtual void multicast(const Group& group, Bytes bytes) = 0;
    virtual void receive_multicast(const Group& group, int rank, Bytes bytes) = 0;
    /// The result replaces `data`, in the ranks that get it.
    virtual void combine_in_nics(const Group& group, int root, const Combining& combining, Bytes data) = 0;
    /// False if nothing was started since the algorithm last waited.
    [[nodiscard]] virtual bool has_started_any() const = 0;

    virtual void copy(const Buffer& from, const Buffer& to) = 0;
    virtual void combine(const Reduction& reduction, Bytes left, Bytes right) = 0;

    /// To be resumed once all that was started is done.
    std::coroutine_handle<> waiting;
};

}  // namespace ouro::mpi
