// The C library's clocks and sleeps, in simulated time. A process that is no rank gets the host's.
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <sys/times.h>

#include <cerrno>
#include <cmath>

#include "mpi/process/host_clock.hpp"
#include "mpi/process/startup.hpp"

namespace ouro::mpi {
namespace {

std::int64_t nanoseconds_on(clockid_t clock) {
    constexpr std::int64_t start_of_2025 = 1'735'689'600;
    Rank* rank = Rank::current();
    if (rank == nullptr) return host_nanoseconds(clock);
    const auto since_start =
        std::llround(static_cast<long double>(rank->read_clock()) * 1000 / rank->settings().clock_mhz);
    const bool is_calendar = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
    const bool is_cpu = clock < 0 || clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
    // A clock that the program has already read must not jump.
    const std::int64_t start = is_cpu ? 0 : host_time_at_joining(is_calendar);
    return since_start + (start == 0 && is_calendar ? (start_of_2025 + rank->settings().seed) * billion : start);
}

timespec timespec_on(clockid_t clock) {
    const std::int64_t nanoseconds = nanoseconds_on(clock);
    return {nanoseconds / billion, nanoseconds % billion};
}

timeval timeval_on(clockid_t clock) {
    const timespec now = timespec_on(clock);
    return {now.tv_sec, now.tv_nsec / 1000};
}

/// Returns 0, or what `errno` would be. Only the rank's own thread sleeps in simulated time.
int sleep_on(clockid_t clock, int flags, timespec length, timespec* rest) {
    if (length.tv_sec < 0 || length.tv_nsec < 0 || length.tv_nsec >= billion) return EINVAL;
    Rank* rank = Rank::current();
    if ((flags & TIMER_ABSTIME) != 0) {
        const timespec now = timespec_on(clock);
        const bool borrows = length.tv_nsec < now.tv_nsec;
        length = {length.tv_sec - now.tv_sec - (borrows ? 1 : 0),
                  length.tv_nsec - now.tv_nsec + (borrows ? billion : 0)};
        if (length.tv_sec < 0) return 0;
    }
    if (rank == nullptr || !rank->is_own_thread()) {
        return syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &length, rest) == 0 ? 0 : errno;
    }
    rank->sleep((static_cast<double>(length.tv_sec) + static_cast<double>(length.tv_nsec) / 1e9) *
                rank->cycles_per_second());
    return 0;
}

int with_errno(int error) {
    if (error != 0) errno = error;
    return error == 0 ? 0 : -1;
}

}  // namespace

// Each has the C library's name only for the linker, and so is free of what that library's headers declare for it.
#define OURO_REPLACE(result, name, parameters)         \
    result simulated_##name parameters __asm__(#name); \
    result simulated_##name parameters

OURO_REPLACE(int, clock_gettime, (clockid_t clock, timespec* now)) {
    if (Rank::current() == nullptr) return static_cast<int>(syscall(SYS_clock_gettime, clock, now));
    *now = timespec_on(clock);
    return 0;
}

OURO_REPLACE(int, timespec_get, (timespec * now, int base)) {
    *now = timespec_on(CLOCK_REALTIME);
    return base;
}

OURO_REPLACE(int, gettimeofday, (timeval * now, struct timezone* zone)) {
    if (now != nullptr) *now = timeval_on(CLOCK_REALTIME);
    if (zone != nullptr) *zone = {};
    return 0;
}

OURO_REPLACE(time_t, time, (time_t * copy)) {
    const time_t now = timespec_on(CLOCK_REALTIME).tv_sec;
    if (copy != nullptr) *copy = now;
    return now;
}

OURO_REPLACE(int, ftime, (timeb * now)) {
    const timespec exact = timespec_on(CLOCK_REALTIME);
    *now = {exact.tv_sec, static_cast<unsigned short>(exact.tv_nsec / 1'000'000)};
    return 0;
}

OURO_REPLACE(clock_t, clock, ()) {
    return nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID) / (billion / CLOCKS_PER_SEC);
}

OURO_REPLACE(int, getrusage, (int who, rusage* usage)) {
    const auto result = static_cast<int>(syscall(SYS_getrusage, who, usage));
    if (result != 0 || Rank::current() == nullptr) return result;
    usage->ru_utime = who == RUSAGE_CHILDREN ? timeval() : timeval_on(CLOCK_PROCESS_CPUTIME_ID);
    usage->ru_stime = {};
    return 0;
}

OURO_REPLACE(clock_t, times, (tms * used)) {
    if (Rank::current() == nullptr) return syscall(SYS_times, used);
    const clock_t ticks = nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID) / (billion / sysconf(_SC_CLK_TCK));
    if (used != nullptr) *used = {ticks};
    return ticks;
}

OURO_REPLACE(int, clock_nanosleep, (clockid_t clock, int flags, const timespec* length, timespec* rest)) {
    return sleep_on(clock, flags, *length, rest);
}

OURO_REPLACE(int, nanosleep, (const timespec* length, timespec* rest)) {
    return with_errno(sleep_on(CLOCK_MONOTONIC, 0, *length, rest));
}

OURO_REPLACE(int, thrd_sleep, (const timespec* length, timespec* rest)) {
    return with_errno(sleep_on(CLOCK_MONOTONIC, 0, *length, rest));
}

OURO_REPLACE(int, usleep, (unsigned microseconds)) {
    return with_errno(
        sleep_on(CLOCK_MONOTONIC, 0, {microseconds / 1'000'000, microseconds % 1'000'000 * 1000L}, nullptr));
}

OURO_REPLACE(unsigned, sleep, (unsigned seconds)) {
    timespec rest{};
    sleep_on(CLOCK_MONOTONIC, 0, {seconds, 0}, &rest);
    return static_cast<unsigned>(rest.tv_sec);
}

#undef OURO_REPLACE

}  // namespace ouro::mpi
