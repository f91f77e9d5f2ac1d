// What the shim inside a program asks of the simulator.
#include <cmath>

#include "mpi/program/rank_interface.h"
#include "mpi/runtime/machine.hpp"

namespace ouro::mpi {

extern "C" {

extern const int ouro_is_simulator = 1;

void ouro_rank_tick(const void* program_counter) {
    Rank::current()->tick(program_counter);
}

void ouro_rank_at_exit(void (*handler)(void*), void* argument) {
    Rank::current()->process().at_exit(handler, argument);
}

void ouro_rank_exit(int code, int run_handlers) {
    if (run_handlers != 0) Rank::current()->process().run_exit_handlers();
    Rank::current()->exit(code);
}

void ouro_rank_refuse_thread() {
    Rank& rank = *Rank::current();
    rank.fail("started a thread", rank.process().innermost_site(),
              "a rank has only one; build without threads and use more ranks", 2);
}

int64_t ouro_rank_nanoseconds(int calendar) {
    constexpr std::int64_t start_of_2025 = 1'735'689'600;
    const MpiOptions& options = Rank::current()->machine().options;
    const auto since_start =
        std::llround(static_cast<long double>(Rank::current()->read_clock()) * 1000 / options.clock_mhz);
    return since_start + (calendar != 0 ? (start_of_2025 + options.seed) * 1'000'000'000 : 0);
}

void ouro_rank_sleep(double seconds) {
    Rank::current()->sleep(seconds * Rank::current()->machine().options.cycles_per_second());
}

FILE* ouro_rank_reopen(const char* path, const char* mode, FILE* stream) {
    return Rank::current()->process().reopen(path, mode, stream);
}

int ouro_rank_getopt(const ouro_getopt_call* call) {
    return Rank::current()->process().next_option(*call);
}
}

}  // namespace ouro::mpi
