// Collectives that the library runs for its own ends, on plain values.
#pragma once

#include <numeric>

#include "mpi/api/collective_call.hpp"

namespace ouro::mpi {

template <typename Value>
Bytes bytes_of(Value& value) {
    return std::as_writable_bytes(std::span(&value, 1));
}

inline void meet(Session& session, const CommunicatorPointer& communicator) {
    CollectiveCall call(session, communicator, CollectiveShape::barrier);
    call.run(barrier(call.collective()));
}

inline void tell_all(Session& session, const CommunicatorPointer& communicator, Bytes bytes, int root = 0) {
    CollectiveCall call(session, communicator, CollectiveShape::one_to_all, root);
    call.run(broadcast(call.collective(), bytes, root));
}

/// By rank, within the own group.
template <typename Value>
std::vector<Value> gather_all(Session& session, const CommunicatorPointer& communicator, Value own) {
    std::vector<Value> all(communicator->group->size());
    CollectiveCall call(session, communicator, CollectiveShape::all_to_all);
    call.run(allgather(call.collective(), bytes_of(own), std::as_writable_bytes(std::span(all))));
    return all;
}

/// All ranks' lists, end to end.
template <typename Value>
std::vector<Value> concatenate_all(Session& session, const CommunicatorPointer& communicator, std::vector<Value> own) {
    const std::vector<std::size_t> lengths = gather_all(session, communicator, own.size());
    std::vector<Value> all(std::accumulate(lengths.begin(), lengths.end(), std::size_t{0}));
    Parcels parts;
    for (std::span<Value> rest = all; const std::size_t length : lengths) {
        parts.emplace_back(std::as_writable_bytes(std::exchange(rest, rest.subspan(length)).first(length)));
    }
    CollectiveCall call(session, communicator, CollectiveShape::all_to_all);
    call.run(allgather_unequal(call.collective(), std::as_writable_bytes(std::span(own)), std::move(parts)));
    return all;
}

}  // namespace ouro::mpi
