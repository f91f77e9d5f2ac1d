#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <ctime>

namespace ouro::mpi {

inline constexpr std::int64_t billion = 1'000'000'000;

/// By a system call, since this library replaces `clock_gettime`.
inline std::int64_t host_nanoseconds(clockid_t clock) {
    timespec now{};
    syscall(SYS_clock_gettime, clock, &now);
    return now.tv_sec * billion + now.tv_nsec;
}

}  // namespace ouro::mpi
