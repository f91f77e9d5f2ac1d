#include "mpi/process/meter.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <span>
#include <utility>

#include "mpi/process/host_clock.hpp"

namespace ouro::mpi {
namespace {

/// A prime, so that samples do not fall in step with a loop.
constexpr std::int64_t instructions_per_tick = 8069;

std::int64_t cpu_nanoseconds() {
    return host_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
}

/// Its countdown must stay where it is.
void keep_loaded(const void* variable) {
    if (Dl_info file; dladdr(variable, &file) != 0) dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

}  // namespace

void Meter::begin(Compute compute, bool is_sampled) {
    is_measured_ = compute == Compute::measured;
    if (!is_measured_) return;
    cost_of_reading_ = billion;
    for (int trial = 0; trial < 20; ++trial) {
        const std::int64_t before = cpu_nanoseconds();
        cost_of_reading_ = std::min(cost_of_reading_, cpu_nanoseconds() - before);
    }
    // A timer on the CPU's clock disturbs no system call, but fires only with the kernel's own tick.
    has_wall_timer_ = is_sampled;
    const timespec period{0, has_wall_timer_ ? 199'000 : 2'000'000};
    timer_setting_ = {period, period};
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = timer_signal;
    event._sigev_un._tid = gettid();
    timer_create(has_wall_timer_ ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &event, &timer_);
    timer_settime(timer_, 0, &timer_setting_, nullptr);
}

void Meter::pause() {
    if (is_measured_) nanoseconds_ += std::max<std::int64_t>(cpu_nanoseconds() - resumed_at_ - cost_of_reading_, 0);
}

void Meter::resume() {
    if (is_measured_) resumed_at_ = cpu_nanoseconds();
}

std::uint64_t Meter::blocks() const {
    if (is_measured_) return nanoseconds_ / measured_nanoseconds_per_block;
    std::int64_t instructions = granted_instructions_;
    for (const std::int64_t* countdown : std::span(countdowns_).first(countdown_count_)) instructions -= *countdown;
    return instructions / instructions_per_block;
}

std::uint64_t Meter::refill(std::int64_t& countdown) {
    const auto known = std::span(countdowns_).first(countdown_count_);
    const bool is_new = std::ranges::find(known, &countdown) == known.end();
    if (is_new && known.size() < countdowns_.size()) {
        countdowns_[countdown_count_++] = &countdown;
        keep_loaded(&countdown);
    }
    const std::int64_t granted = (1 - countdown / instructions_per_tick) * instructions_per_tick;
    countdown += granted;
    granted_instructions_ += granted;
    return is_new ? 0 : granted / instructions_per_block;
}

std::uint64_t Meter::take_signal() {
    return (nanoseconds_ - std::exchange(last_signal_at_, nanoseconds_)) / measured_nanoseconds_per_block;
}

void Meter::stop_timer() {
    const itimerspec never{};
    if (has_wall_timer_) timer_settime(timer_, 0, &never, &timer_setting_);
}

void Meter::restart_timer() {
    if (!has_wall_timer_) return;
    if (timer_setting_.it_value.tv_nsec == 0) timer_setting_.it_value = timer_setting_.it_interval;
    timer_settime(timer_, 0, &timer_setting_, nullptr);
}

}  // namespace ouro::mpi
