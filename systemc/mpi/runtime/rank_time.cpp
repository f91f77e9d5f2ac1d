// What a rank's work costs, and how it waits.
#include <cmath>
#include <set>

#include "mpi/runtime/machine.hpp"

namespace ouro::mpi {
namespace {

std::string_view lasting(std::string_view name) {
    static std::set<std::string, std::less<>> names;
    const auto found = names.find(name);
    return found != names.end() ? *found : *names.emplace(name).first;
}

}  // namespace

Cycle SimulatedRank::now() const {
    return machine_.network.now() - lag_;
}

void SimulatedRank::sleep_until(Cycle cycle) {
    const Cycle simulated = machine_.network.now();
    cycle = std::min(cycle, last_cycle + 1);
    lag_ = simulated - std::min(cycle, simulated);
    if (cycle > simulated) wait(machine_.network.duration(cycle - simulated));
}

Cycle SimulatedRank::work(double cycles_at_full_speed) {
    double whole = 0;
    cycle_fraction_ = std::modf(cycle_fraction_ + cycles_at_full_speed / options_.placement.speed(number()), &whole);
    const Cycle cycles = whole_cycles(whole);
    if (cycles > 0) sleep_until(core_.reserve(now(), cycles));
    return cycles;
}

void SimulatedRank::pay_overheads(std::uint64_t messages) {
    totals_.overheads += messages;
    work(static_cast<double>(messages) * options_.overhead);
}

void SimulatedRank::carry_out(const command::Work& library, Tail) {
    work(options_.cycles_for(library.bytes));
}

void SimulatedRank::carry_out(const command::Computed& computed, Tail) {
    totals_.blocks += computed.blocks;
    if (computed.cycles == 0) return;
    sleep_until(core_.reserve(now(), computed.cycles));
    totals_.compute_cycles += computed.cycles;
    // The program's own operation, within a call, is computing.
    if (!call_.name.empty()) totals_.mpi_cycles -= computed.cycles;
    machine_.witness.tell(&MpiObserver::computed, now(), number(), computed.cycles);
}

void SimulatedRank::carry_out(const command::Sample& sample, Tail stack) {
    std::vector<Address> addresses = items_in<Address>(stack);
    for (Address& address : addresses) address = shared_address(address);
    machine_.witness.tell(&MpiObserver::compute_sampled, number(), addresses, sample.cycles);
}

void SimulatedRank::carry_out(const command::Sleep& sleep, Tail) {
    is_asleep_ = true;
    sleep_until(now() + sleep.cycles);
    is_asleep_ = false;
    machine_.witness.tell(&MpiObserver::slept, now(), number(), shared_address(sleep.site), sleep.cycles);
}

void SimulatedRank::carry_out(const command::Phase& phase, Tail) {
    machine_.witness.tell(&MpiObserver::phase_changed, now(), number(), phase.is_watched);
}

void SimulatedRank::carry_out(const command::ReadClock& /*read*/, Tail) {
    process_.resume({now()});
}

void SimulatedRank::carry_out(const command::Enter& enter, Tail name) {
    interrupted_calls_.push_back(call_);
    call_ = {number(), lasting(text_in(name)), shared_address(enter.site), now()};
    machine_.witness.tell(&MpiObserver::call_entered, call_);
}

void SimulatedRank::carry_out(const command::Leave& /*leave*/, Tail) {
    if (interrupted_calls_.size() == 1) totals_.mpi_cycles += now() - call_.entered;
    machine_.witness.tell(&MpiObserver::call_left, now(), call_);
    call_ = interrupted_calls_.back();
    interrupted_calls_.pop_back();
}

void SimulatedRank::pay_dues() {
    // A receive that ends meanwhile must be paid for too, before the rank hears of it.
    for (Mailbox::Dues dues = mailbox_.take_dues(); dues.messages > 0; dues = mailbox_.take_dues()) {
        pay_overheads(dues.messages);
        work(options_.cycles_for(dues.copied_bytes));
    }
}

void SimulatedRank::carry_out(const command::Settle& /*settle*/, Tail) {
    for (pay_dues(); !mailbox_.is_settled(); pay_dues()) wait(mailbox_.changed());
}

void SimulatedRank::carry_out(const command::Await& await, Tail) {
    const auto probed = [&] { return await.probe ? mailbox_.peek(*await.probe) : nullptr; };
    for (pay_dues(); mailbox_.news() < await.transfers && probed() == nullptr; pay_dues()) {
        is_blocked_ = true;
        wait(mailbox_.changed());
        is_blocked_ = false;
    }
    watches_clock_ = watches_clock_ || await.has_read_clock;
    if (await.transfers == 0 && polls_.is_spinning() && polled_for_.empty()) polled_for_ = "polls " + whereabouts();

    notice::Resume resume{now()};
    if (const MpiPacket* found = probed()) resume.found = {found->header().match(), found->message_bytes()};
    // The longer a rank has polled in vain, the more seldom it need ask.
    constexpr std::uint64_t most_free_polls = 64;
    constexpr int free_polls_in_deadlock = 1024;
    if (await.transfers == 0 && !watches_clock_ && polls_.is_in_loop(totals_.blocks, mailbox_.changes())) {
        resume.free_polls = machine_.seems_stuck() ? free_polls_in_deadlock
                                                   : static_cast<int>(std::min(polls_.turns() / 16, most_free_polls));
    }
    for (const notice::Done& done : mailbox_.take_news()) process_.tell(done);
    told_changes_ = mailbox_.changes();
    process_.resume(resume);
}

void SimulatedRank::carry_out(const command::PollInVain& /*poll*/, Tail) {
    constexpr int cycles_per_vain_poll = 10;
    polls_.turn(totals_.blocks, mailbox_.changes());
    if (polls_.turns() == 0) watches_clock_ = false;
    if (!polls_.is_spinning()) polled_for_.clear();
    // Had the rank asked, this poll might have been its last.
    if (mailbox_.changes() != told_changes_) return;
    // While nothing else happens the loop keeps its true pace: it may be a long one that ends by itself.
    if (polls_.step() > 0 && (!is_stuck() || !machine_.count_poll_of_stuck_rank())) {
        wait(machine_.network.duration(polls_.step()), mailbox_.changed());
    }
    while (work(cycles_per_vain_poll) == 0) {
    }
}

}  // namespace ouro::mpi
