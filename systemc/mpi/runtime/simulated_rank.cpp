// A rank's life: its start, its end, and what may go wrong.
#include "mpi/runtime/simulated_rank.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstring>

#include "mpi/runtime/machine.hpp"
#include "support/text.hpp"

namespace ouro::mpi {
namespace {

std::vector<std::string> texts_in(Tail tail) {
    std::vector<std::string> texts;
    for (std::string_view rest = text_in(tail); !rest.empty();) {
        const std::size_t length = texts.emplace_back(rest.substr(0, rest.find('\0'))).size();
        rest.remove_prefix(std::min(length + 1, rest.size()));
    }
    return texts;
}

}  // namespace

SimulatedRank::SimulatedRank(const sc_core::sc_module_name& name, Machine& machine, Core& core, RankProcess& process,
                             int number)
    : sc_module(name),
      machine_(machine),
      options_(machine.options),
      core_(core),
      process_(process),
      mailbox_(machine, core, number),
      call_{number} {
    process.goes_on = [&machine] { return machine.goes_on(); };
    mailbox_.serve = [this](int source, Tail packet) { serve_one_sided(source, packet); };
    SC_THREAD(run);
    set_stack_size(1 << 20);
}

SimulatedRank::Greeting SimulatedRank::greeting() {
    std::optional<Greeting> greeting;
    read_frame<Command>(process_.next_batch(), [&]<typename Any>(const Any& hello, Tail files) {
        if constexpr (std::is_same_v<Any, command::Hello>) {
            if (hello.version != protocol_version)
                throw BadInput("the program has loaded the MPI library of another release of Ouro");
            greeting = {texts_in(files), hello.has_one_openmp_thread};
        }
    });
    if (greeting) return *greeting;
    const int status = process_.wait_for_end().value_or(0);
    check_it_lives();
    if (WEXITSTATUS(status) != 0) {
        fail(fmt::format("exited with code {}", WEXITSTATUS(status)), 0, "it had not reached MPI", WEXITSTATUS(status));
    }
    machine_.throw_failure();
    throw BadInput(
        fmt::format("{} ended without loading MPI; build it with ouro-mpicc, or link it with MPICH's shared library",
                    options_.program.string()));
}

void SimulatedRank::welcome(Compute compute) {
    // The host's interrupts show on a CPU clock.
    constexpr std::uint64_t measured_slack = 1'000'000;
    constexpr std::uint64_t patience = 10'000;
    polls_ = {blocks_of_idle_loop(compute), patience, compute == Compute::measured ? measured_slack : 0};
    const Torus& torus = machine_.network.torus();
    notice::Welcome welcome{.rank = number(),
                            .compute = compute,
                            .cycles_per_block = options_.cycles_per_block,
                            .speed = options_.placement.speed(number()),
                            .clock_mhz = options_.clock_mhz,
                            .seed = options_.seed,
                            .eager_limit = options_.eager_limit,
                            .chooses_collectives = options_.collectives != Collectives::software,
                            .shares_core = core_.mailboxes().size() > 1,
                            .is_observed = machine_.witness.has_observers(),
                            .is_sampled = machine_.witness.wants_samples(),
                            .is_mesh = torus.is_mesh(),
                            .sides = {torus.side(0), torus.side(1), torus.side(2)}};
    rtl_hash().copy(welcome.rtl_hash.data(), welcome.rtl_hash.size() - 1);
    process_.tell(welcome, tail_of(options_.placement.nodes));
    process_.resume();
}

void SimulatedRank::run() {
    while (!has_ended_ && !machine_.has_failed()) {
        const Batch batch = process_.next_batch();
        if (batch.empty()) return end_as_process_does();
        if (ends_in<command::Proceed>(batch)) process_.resume();
        read_frame<Command>(batch, [this](const auto& command, Tail tail) { carry_out(command, tail); });
    }
}

void SimulatedRank::carry_out(const command::Hello& /*hello*/, Tail /*files*/) {
    fail("started a second MPI program", 0, "give each its own ouro mpirun");
}

void SimulatedRank::carry_out(const command::Module& module, Tail path) {
    modules_.resize(std::max(modules_.size(), module.number + 1));
    modules_[module.number] = machine_.symbols->add(text_in(path));
}

Address SimulatedRank::shared_address(Address own) const {
    return address_in(modules_.at(module_of(own)), offset_of(own));
}

void SimulatedRank::carry_out(const command::Init& /*init*/, Tail) {
    is_initialized_ = true;
}

// The process waits for all others, as it would under mpiexec, so that what they did before is done. The rank's clock
// does not: no message is sent, and nothing that follows can reach another rank.
void SimulatedRank::carry_out(const command::Finalize& /*finalize*/, Tail) {
    const Cycle entered = now();
    is_finalized_ = is_blocked_ = true;
    machine_.wait_for_all_to_finalize();
    is_blocked_ = false;
    lag_ = machine_.network.now() - entered;
    process_.resume({entered});
}

void SimulatedRank::carry_out(const command::Exit& exit, Tail) {
    // The debugger's rank is the simulator's parent, and has to outlive it.
    if ((is_initialized_ && !is_finalized_) || !process_.is_child())
        return end(exit.code & 0xff, shared_address(exit.site));
    process_.resume();
}

void SimulatedRank::end_as_process_does() {
    const std::optional<int> status = process_.wait_for_end();
    check_it_lives();
    if (status && !machine_.has_failed()) end(WEXITSTATUS(*status), 0);
}

void SimulatedRank::end(int exit_code, Address site) {
    process_.pass_all_output();
    has_ended_ = true;
    totals_.end = now();
    totals_.exit_code = exit_code;
    machine_.witness.tell(&MpiObserver::rank_ended, now(), number());
    if (is_finalized_) return;
    if (!is_initialized_) return machine_.count_finalized();
    fail(fmt::format("exited with code {}", exit_code), site, "it must call MPI_Finalize first",
         std::max(exit_code, 1));
}

void SimulatedRank::carry_out(const command::Fail& failure, Tail texts) {
    const auto parts = texts_in(texts);
    fail(parts.at(0), shared_address(failure.site), parts.at(1), failure.exit_code);
}

void SimulatedRank::carry_out(const command::Crash& crash, Tail) {
    std::string why =
        crash.overflows_stack
            ? fmt::format("stack overflow; it has {} MiB, and --stack-mib gives it more", options_.stack_mib)
            : strsignal(crash.signal);
    if (options_.advice_on_crash) why += options_.advice_on_crash(number());
    fail("crashed", shared_address(crash.site), why);
}

void SimulatedRank::fail(std::string_view what, Address site, std::string_view why, int exit_code) {
    machine_.fail({fmt::format("rank {} {}{} at cycle {}: {}", number(), what, machine_.bracketed_site(site),
                               with_commas(now()), why),
                   exit_code});
}

void SimulatedRank::check_it_lives() {
    if (const auto status = process_.status(); status && WIFSIGNALED(*status)) {
        fail("was killed", 0, fmt::format("signal {} ({})", WTERMSIG(*status), strsignal(WTERMSIG(*status))));
    }
}

void SimulatedRank::hear_last_words() {
    read_frame<Command>(process_.last_words(), [this]<typename Any>(const Any& command, Tail tail) {
        if constexpr (boost::mp11::mp_contains<std::tuple<command::Module, command::Fail, command::Crash>, Any>()) {
            carry_out(command, tail);
        }
    });
}

std::string SimulatedRank::whereabouts() {
    const auto in_combiner = core_.combiner.awaited_by(number());
    const std::string peers(is_finalized_ ? "" : text_in(process_.ask(notice::Describe(), tail_of(in_combiner))));
    return fmt::format("in {}{}{}{}", call_.name, peers.empty() ? "" : " ", peers, machine_.bracketed_site(call_.site));
}

std::string SimulatedRank::activity() {
    if (has_ended_) return "has ended";
    if (is_blocked_) return "waits " + whereabouts();
    if (is_stuck()) return polled_for_;
    if (!call_.name.empty()) return fmt::format("is in {}{}", call_.name, machine_.bracketed_site(call_.site));
    return is_asleep_ ? "sleeps" : "computes";
}

bool SimulatedRank::is_stuck() const {
    const bool still_polls = !polled_for_.empty() && polls_.is_in_loop(totals_.blocks, mailbox_.changes());
    return has_ended_ || is_blocked_ || (still_polls && !watches_clock_ && !is_asleep_);
}

}  // namespace ouro::mpi
