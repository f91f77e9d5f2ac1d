// MPICH's MPI_Status: its first word holds the low bits of the length, and its second the rest above a cancelled flag.
#pragma once

#include <mpi.h>

#include <cstddef>

namespace ouro::mpi {

constexpr MPI_Status make_status(int source, int tag, std::size_t bytes = 0, bool is_cancelled = false) {
    return {static_cast<int>(bytes), static_cast<int>(bytes >> 32 << 1 | (is_cancelled ? 1 : 0)), source, tag,
            MPI_SUCCESS};
}

inline constexpr MPI_Status empty_status = make_status(MPI_ANY_SOURCE, MPI_ANY_TAG);
inline constexpr MPI_Status status_from_nobody = make_status(MPI_PROC_NULL, MPI_ANY_TAG);

constexpr std::size_t bytes_in(const MPI_Status& status) {
    return std::size_t{static_cast<unsigned>(status.count_hi_and_cancelled)} >> 1 << 32 |
           static_cast<unsigned>(status.count_lo);
}

constexpr bool is_cancelled(const MPI_Status& status) {
    return (status.count_hi_and_cancelled & 1) != 0;
}

/// Many MPIs take null for MPI_STATUS_IGNORE, and so programs pass it.
inline bool is_ignored(const MPI_Status* status) {
    return status == MPI_STATUS_IGNORE || status == nullptr;  // NOLINT(performance-no-int-to-ptr)
}

/// Leaves MPI_ERROR as it is, as the standard asks.
inline void store_status(MPI_Status status, MPI_Status* into) {
    if (is_ignored(into)) return;
    status.MPI_ERROR = into->MPI_ERROR;
    *into = status;
}

}  // namespace ouro::mpi
