/* Clocks and sleeps, in simulated time. */
#include <sys/time.h>
#include <time.h>

#include "shim.h"

static const int64_t billion = 1000000000;

REPLACE(clock_gettime, int, simulated_clock_gettime, (clockid_t kind, struct timespec* now)) {
    const int64_t nanoseconds = ouro_rank_nanoseconds(kind == CLOCK_REALTIME || kind == CLOCK_REALTIME_COARSE);
    now->tv_sec = nanoseconds / billion;
    now->tv_nsec = nanoseconds % billion;
    return 0;
}

REPLACE(timespec_get, int, simulated_timespec_get, (struct timespec * now, int base)) {
    simulated_clock_gettime(CLOCK_REALTIME, now);
    return base;
}

REPLACE(gettimeofday, int, simulated_gettimeofday, (struct timeval * now)) {
    const int64_t nanoseconds = ouro_rank_nanoseconds(1);
    if (now != NULL) *now = (struct timeval){nanoseconds / billion, nanoseconds % billion / 1000};
    return 0;
}

REPLACE(time, time_t, simulated_time, (time_t * copy)) {
    const time_t now = ouro_rank_nanoseconds(1) / billion;
    if (copy != NULL) *copy = now;
    return now;
}

REPLACE(clock, clock_t, simulated_clock, (void)) {
    return ouro_rank_nanoseconds(0) / (billion / CLOCKS_PER_SEC);
}

REPLACE(_ZNSt6chrono3_V212system_clock3nowEv, int64_t, simulated_system_clock, (void)) {
    return ouro_rank_nanoseconds(1);
}

REPLACE(_ZNSt6chrono3_V212steady_clock3nowEv, int64_t, simulated_steady_clock, (void)) {
    return ouro_rank_nanoseconds(0);
}

REPLACE(sleep, unsigned, simulated_sleep, (unsigned seconds)) {
    ouro_rank_sleep(seconds);
    return 0;
}

REPLACE(usleep, int, simulated_usleep, (unsigned microseconds)) {
    ouro_rank_sleep(microseconds / 1e6);
    return 0;
}

REPLACE(nanosleep, int, simulated_nanosleep, (const struct timespec* length)) {
    ouro_rank_sleep((double)length->tv_sec + (double)length->tv_nsec / 1e9);
    return 0;
}

REPLACE(clock_nanosleep, int, simulated_clock_nanosleep, (clockid_t kind, int flags, const struct timespec* end)) {
    struct timespec start = {0};
    if (flags & TIMER_ABSTIME) simulated_clock_gettime(kind, &start);
    return simulated_nanosleep(&(struct timespec){end->tv_sec - start.tv_sec, end->tv_nsec - start.tv_nsec});
}
