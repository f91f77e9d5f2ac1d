// A rank's life and its time. Its messages are in transfers.cpp.
#include "mpi/process/rank.hpp"

#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace ouro::mpi {
namespace {

/// The executable and its libraries, each with its null.
std::string loaded_files() {
    std::string files;
    const auto add = [](dl_phdr_info* file, std::size_t /*size*/, void* list) {
        auto& text = *static_cast<std::string*>(list);
        const std::string_view path = text.empty() ? own_executable() : file->dlpi_name;
        if (!path.empty() && text.size() + path.size() < longest_tail) text.append(path).push_back('\0');
        return 0;
    };
    dl_iterate_phdr(add, &files);
    return files;
}

}  // namespace

Rank::Service::Service(Rank& rank)
    : rank_(rank), was_in_program_(rank.is_in_program_.exchange(false)), programs_errno_(errno) {
    if (was_in_program_) rank.meter_.pause();
}

Rank::Service::~Service() {
    if (!was_in_program_) return;
    rank_.meter_.resume();
    errno = programs_errno_;
    rank_.is_in_program_ = true;
}

void Rank::run_program_code(const std::function<void()>& code) {
    meter_.resume();
    is_in_program_ = true;
    code();
    is_in_program_ = false;
    meter_.pause();
}

void Rank::join(int socket) {
    Rank& rank = *new Rank(socket);
    const char* threads = std::getenv("OMP_NUM_THREADS");
    rank.ask(command::Hello{.has_one_openmp_thread = threads != nullptr && threads == std::string_view("1")},
             tail_of(loaded_files()));
    rank.meter_.begin(rank.settings_.compute, rank.settings_.is_sampled);
    rank.meter_.resume();
    current_ = &rank;
    rank.is_in_program_ = true;
}

void Rank::serve(const notice::Welcome& welcome, Tail nodes) {
    settings_ = welcome;
    nodes_ = items_in<Node>(nodes);
    for (int rank = 0; rank < std::ssize(nodes_); ++rank) {
        if (nodes_[rank] == node()) node_mates_.push_back(rank);
    }
}

void Rank::leave_in_child() {
    if (current_ != nullptr) close(std::exchange(current_, nullptr)->link_.socket());
}

notice::Resume Rank::catch_up() {
    // An unfinished line is then not lost if the run fails while the rank is parked.
    std::fflush(stdout);
    meter_.stop_timer();
    const notice::Resume resume = link_.exchange();
    meter_.restart_timer();
    now_ = resume.now;
    return resume;
}

double Rank::cycles_of(std::uint64_t blocks) const {
    return static_cast<double>(blocks) * settings_.cycles_per_block / settings_.speed;
}

double Rank::unpaid_cycles() const {
    return cycle_fraction_ + cycles_of(meter_.blocks() - paid_blocks_);
}

void Rank::pay_for_blocks() {
    const std::uint64_t blocks = meter_.blocks() - paid_blocks_;
    if (blocks == 0) return;
    double whole = 0;
    cycle_fraction_ = std::modf(unpaid_cycles(), &whole);
    paid_blocks_ += blocks;
    link_.post(command::Computed{blocks, whole_cycles(whole)});
    if (settings_.shares_core) now_.reset();
    if (now_) *now_ += whole_cycles(whole);
    if (blocks > blocks_of_idle_loop(settings_.compute)) free_polls_ = 0;
}

// A long computation is paid for in slices. Between them the other ranks of its core get their turn, and the simulator
// learns that it can go on with the others.
void Rank::end_slice_if_due() {
    if (meter_.blocks() - paid_blocks_ < (has_exposed_memory_ ? 1U << 14 : settings_.shares_core ? 1U << 16 : 1U << 19))
        return;
    pay_for_blocks();
    meter_.stop_timer();
    link_.proceed();
    meter_.restart_timer();
}

void Rank::on_countdown(std::int64_t& countdown, const void* place) {
    if (settings_.compute == Compute::measured) {
        countdown = INT64_MAX;
        return;
    }
    if (!is_own_thread()) fail("computes in a second thread", "its work cannot be counted; use --compute measured", 2);
    const std::uint64_t blocks = meter_.refill(countdown);
    if (!is_in_program_) return;
    const Service service(*this);
    if (settings_.is_sampled && blocks > 0) take_sample(place, blocks);
    end_slice_if_due();
}

void Rank::take_sample(const void* place, std::uint64_t blocks) {
    // Reading the stack takes as long as computing does between several samples.
    constexpr std::uint64_t samples_per_stack = 32;
    std::array<Address, 64> room{places_.call_site(place)};
    std::span<Address> stack = std::span(room).first(1);
    std::uint8_t& samples_here = samples_by_place_[room.front() / 16 % samples_by_place_.size()];
    if (samples_here++ % samples_per_stack == 0) {
        stack = places_.stack(room);
        // The innermost frame is the stub that the assembler has added.
        stack = stack.subspan(stack.empty() ? 0 : 1);
    }
    link_.post(command::Sample{cycles_of(blocks)}, tail_of(stack));
}

void Rank::on_timer(const void* place) {
    if (!is_in_program_) return;
    const Service service(*this);
    if (settings_.is_sampled) {
        std::array<Address, 16> room{};
        const std::span<Address> stack = places_.stack(room);
        link_.post(command::Sample{cycles_of(meter_.take_signal())}, tail_of(stack));
    }
    // Serving one-sided packets allocates memory, and the C library may be in the middle of that.
    if (!serve_one_sided || !places_.is_in_runtime_library(place)) end_slice_if_due();
}

Cycle Rank::read_clock() {
    if (!is_own_thread() || !is_in_program_) return last_clock_read_;
    const Service service(*this);
    has_read_clock_ = true;
    free_polls_ = 0;
    // Where computing is free, even a loop with real work in it would never see the time move.
    clock_reads_.turn(settings_.cycles_per_block > 0 ? meter_.blocks() : 0, news_);
    if (clock_reads_.is_spinning()) pass_time(1 + clock_reads_.step());
    if (!now_) ask(command::ReadClock());
    return last_clock_read_ = now_.value_or(0) + whole_cycles(unpaid_cycles());
}

void Rank::pass_time(Cycle cycles) {
    pay_for_blocks();
    if (cycles == 0) return;
    link_.post(command::Sleep{cycles, settings_.is_observed ? places_.innermost_site() : 0});
    if (now_) *now_ += cycles;
}

void Rank::sleep(double cycles) {
    if (!is_in_program_) return;
    const Service service(*this);
    free_polls_ = 0;
    pass_time(whole_cycles(std::round(cycles)));
    ask(command::ReadClock());
}

void Rank::set_phase(bool is_watched) {
    const Service service(*this);
    pay_for_blocks();
    link_.post(command::Phase{is_watched});
}

void Rank::initialize() {
    const Service service(*this);
    link_.post(command::Init());
    link_.proceed();
}

void Rank::enter(std::string_view name, const void* return_address) {
    pay_for_blocks();
    link_.post(command::Enter{places_.call_site(return_address)}, tail_of(name));
}

void Rank::leave() {
    link_.post(command::Leave());
}

void Rank::work_on(std::size_t bytes) {
    if (bytes == 0) return;
    link_.post(command::Work{bytes});
    now_.reset();
}

void Rank::finalize() {
    ask(command::Finalize());
}

void Rank::stop_computing() {
    if (is_in_program_.exchange(false)) meter_.pause();
    pay_for_blocks();
}

void Rank::exit(int code) {
    if (!is_own_thread()) return;
    stop_computing();
    std::fflush(nullptr);
    link_.exit_code_if_alone = code;
    ask(command::Exit{code, places_.innermost_site()});
    meter_.stop_timer();
}

template <typename LastWords>
void Rank::end_run(LastWords words, Tail tail) {
    // Of several threads that fail, one speaks.
    static std::atomic_flag has_spoken;
    while (has_spoken.test_and_set()) pause();
    // Another thread must not write into the batch that the rank's own is making.
    static Link spare(link_.socket(), *this);
    Link& link = is_own_thread() ? link_ : spare;
    if (is_own_thread()) stop_computing();
    words.site = CodePlaces(link).innermost_site();
    std::fflush(stdout);
    link.post(words, tail);
    link.send_last_words();
}

void Rank::fail(std::string_view what, std::string_view why, int exit_code) {
    const std::string texts = std::string(what).append(1, '\0').append(why.substr(0, longest_tail / 2));
    end_run(command::Fail{.exit_code = exit_code}, tail_of(texts));
}

void Rank::crash(int signal, bool overflows_stack) {
    end_run(command::Crash{.signal = signal, .overflows_stack = overflows_stack}, {});
}

}  // namespace ouro::mpi
