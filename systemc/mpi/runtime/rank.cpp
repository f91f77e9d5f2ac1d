// A rank's life and its time. Its messages are in rank_messages.cpp.
#include "mpi/runtime/rank.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>

#include "mpi/runtime/machine.hpp"
#include "support/text.hpp"

namespace ouro::mpi {
namespace {

/// A prime, so that samples do not fall in step with a loop.
constexpr std::int64_t blocks_per_tick = 1009;
/// A long computation is paid for in slices, between which the other ranks of its core get their turn.
constexpr std::uint64_t blocks_per_slice = 1 << 16;
constexpr int cycles_per_vain_poll = 10;

Cycle whole_cycles(double cycles) {
    return static_cast<Cycle>(std::clamp(cycles, 0.0, static_cast<double>(last_cycle + 1)));
}

}  // namespace

Rank::Rank(const sc_core::sc_module_name& name, Machine& machine, Core& core, int number)
    : sc_module(name),
      machine_(machine),
      options_(machine.options),
      core_(core),
      mailbox_(machine, core, number),
      process_(machine.program(), number, options_.arguments, machine.output(), options_.debug_rank == number),
      call_{number} {
    granted_blocks_ = process_.blocks_to_tick() = blocks_per_tick;
    SC_THREAD(run);
    set_stack_size(static_cast<std::size_t>(options_.stack_mib) << 20);
}

void Rank::run() {
    stack_top_ = static_cast<const std::byte*>(__builtin_frame_address(0));
    current_ = this;
    process_.swap_state();
    try {
        const int code = process_.run();
        process_.run_exit_handlers();
        exit(code);
    } catch (const std::exception& error) {
        fail("did not catch an exception", 0, error.what());
    } catch (...) {
        fail("did not catch an exception", 0, "it is no std::exception");
    }
}

template <typename... Trigger>
void Rank::suspend(const Trigger&... trigger) {
    process_.swap_state();
    current_ = nullptr;
    wait(trigger...);
    current_ = this;
    process_.swap_state();
}

void Rank::sleep_until(Cycle cycle) {
    if (cycle > now() && !Process::is_forked())
        suspend(machine_.network.duration(std::min(cycle, last_cycle + 1) - now()));
}

// The program's frames are never unwound, just as in a process that exits.
void Rank::halt() {
    for (;;) suspend();
}

void Rank::exit(int code) {
    pay_for_blocks();
    process_.flush();
    if (Process::is_forked()) _exit(code);
    has_ended_ = true;
    totals_.end = now();
    totals_.exit_code = code & 0xff;
    machine_.witness.tell(&MpiObserver::rank_ended, now(), number());
    if (library && !library->is_finalized) {
        fail(fmt::format("exited with code {}", code), process_.innermost_site(), "it must call MPI_Finalize first",
             std::max(totals_.exit_code, 1));
    }
    halt();
}

void Rank::fail(std::string_view what, Address site, std::string_view why, int exit_code) {
    machine_.network.fail(std::make_exception_ptr(RankFailure(failure_text(what, site, why), exit_code)));
    halt();
}

std::string Rank::failure_text(std::string_view what, Address site, std::string_view why) const {
    return fmt::format("rank {} {}{} at cycle {}: {}", number(), what, machine_.bracketed_site(site),
                       with_commas(now() + whole_cycles(unpaid_cycles())), why);
}

bool Rank::overflows_stack(const void* address) const {
    constexpr std::ptrdiff_t margin = 1 << 20;
    const std::ptrdiff_t depth = stack_top_ - static_cast<const std::byte*>(address);
    return depth > 0 && depth < (std::ptrdiff_t{options_.stack_mib} << 20) + margin;
}

Cycle Rank::now() const {
    return machine_.network.now();
}

std::uint64_t Rank::blocks() const {
    return granted_blocks_ - process_.blocks_to_tick();
}

double Rank::unpaid_cycles() const {
    return cycle_fraction_ + static_cast<double>(blocks() - totals_.blocks) * options_.cycles_per_block /
                                 options_.placement.speed(number());
}

Cycle Rank::work(double cycles_at_full_speed) {
    double whole = 0;
    cycle_fraction_ = std::modf(cycle_fraction_ + cycles_at_full_speed / options_.placement.speed(number()), &whole);
    const Cycle cycles = whole_cycles(whole);
    if (cycles > 0) sleep_until(core_.reserve(now(), cycles));
    return cycles;
}

void Rank::work_on(std::size_t bytes) {
    work(options_.cycles_for(bytes));
}

void Rank::pay_for_blocks() {
    const std::uint64_t unpaid = blocks() - std::exchange(totals_.blocks, blocks());
    const Cycle cycles = work(static_cast<double>(unpaid) * options_.cycles_per_block);
    totals_.compute_cycles += cycles;
    // The program's own operation, within a call, is computing.
    if (!call_.name.empty()) totals_.mpi_cycles -= cycles;
    if (cycles > 0) machine_.witness.tell(&MpiObserver::computed, now(), number(), cycles);
}

void Rank::tick(const void* program_counter) {
    std::int64_t& countdown = process_.blocks_to_tick();
    const std::int64_t granted = (1 - countdown / blocks_per_tick) * blocks_per_tick;
    countdown += granted;
    granted_blocks_ += granted;
    const double cycles = static_cast<double>(granted) * options_.cycles_per_block / options_.placement.speed(number());
    machine_.witness.tell(&MpiObserver::compute_sampled, number(), process_.call_site(program_counter), cycles);
    if (blocks() - totals_.blocks >= blocks_per_slice) pay_for_blocks();
}

Cycle Rank::read_clock() {
    // Where computing is free, even a loop with real work in it would never see the time move.
    clock_reads_.turn(options_.cycles_per_block > 0 ? blocks() : 0, mailbox_.changes());
    if (clock_reads_.is_spinning()) sleep(static_cast<double>(1 + clock_reads_.step()));
    last_clock_read_ = now() + whole_cycles(unpaid_cycles());
    return last_clock_read_;
}

void Rank::sleep(double cycles) {
    pay_for_blocks();
    const Cycle start = now();
    is_asleep_ = true;
    sleep_until(now() + whole_cycles(std::round(cycles)));
    is_asleep_ = false;
    if (now() > start && machine_.witness.has_observers()) {
        machine_.witness.tell(&MpiObserver::slept, now(), number(), process_.innermost_site(), now() - start);
    }
}

CallRecord Rank::enter(std::string_view name, Address site) {
    pay_for_blocks();
    const CallRecord interrupted = std::exchange(call_, {number(), name, site, now()});
    machine_.witness.tell(&MpiObserver::call_entered, call_);
    return interrupted;
}

void Rank::leave(const CallRecord& interrupted) {
    if (interrupted.name.empty()) totals_.mpi_cycles += now() - call_.entered;
    machine_.witness.tell(&MpiObserver::call_left, now(), call_);
    call_ = interrupted;
}

void Rank::run_in_background(std::function<bool()> step) {
    if (!step()) background_.push_back(std::move(step));
}

void Rank::make_progress() {
    for (std::uint64_t seen = ~mailbox_.changes(); seen != mailbox_.changes();) {
        seen = mailbox_.changes();
        const Mailbox::Dues dues = mailbox_.take_dues();
        work(static_cast<double>(dues.messages) * options_.overhead);
        work_on(dues.copied_bytes);
        // A transfer that has ended meanwhile must be paid for before a step sees it.
        if (seen == mailbox_.changes()) background_.remove_if([](const auto& step) { return step(); });
    }
}

void Rank::wait_for(const Awaited& awaited) {
    awaited_ = &awaited;
    for (make_progress(); !awaited.is_done(); make_progress()) {
        is_blocked_ = true;
        suspend(mailbox_.changed());
        is_blocked_ = false;
    }
    awaited_ = nullptr;
}

bool Rank::poll(const Awaited& awaited) {
    make_progress();
    if (awaited.is_done()) return true;
    polls_.turn(blocks(), mailbox_.changes());
    if (polls_.turns() == 0) first_vain_poll_ = now();
    if (polls_.is_spinning() && polled_for_.empty()) polled_for_ = "polls " + describe(awaited);
    if (!polls_.is_spinning()) polled_for_.clear();
    pause_after_vain_poll();
    return false;
}

void Rank::pause_after_vain_poll() {
    // While nothing else happens the loop keeps its true pace: it may be a long one that ends by itself.
    if (polls_.step() > 0 && (!is_stuck() || !machine_.count_poll_of_stuck_rank())) {
        suspend(machine_.network.duration(polls_.step()), mailbox_.changed());
    }
    while (work(cycles_per_vain_poll) == 0) {
    }
}

std::string Rank::describe(const Awaited& awaited) const {
    const std::string peers = awaited.describe();
    return fmt::format("in {}{}{}{}", call_.name, peers.empty() ? "" : " ", peers, machine_.bracketed_site(call_.site));
}

std::string Rank::activity() const {
    if (has_ended_) return "has ended";
    if (awaited_ != nullptr) return "waits " + describe(*awaited_);
    if (is_stuck()) return polled_for_;
    if (!call_.name.empty()) return fmt::format("is in {}{}", call_.name, machine_.bracketed_site(call_.site));
    return is_asleep_ ? "sleeps" : "computes";
}

bool Rank::is_stuck() const {
    const bool watches_clock = last_clock_read_ > first_vain_poll_;
    const bool still_polls = polls_.is_spinning() && polls_.is_in_loop(blocks(), mailbox_.changes());
    return has_ended_ || is_blocked_ || (still_polls && !watches_clock && !is_asleep_);
}

}  // namespace ouro::mpi
