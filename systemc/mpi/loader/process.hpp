#pragma once

#include <string>
#include <utility>
#include <vector>

#include "mpi/loader/option_scanner.hpp"
#include "mpi/loader/process_state.hpp"
#include "mpi/loader/program_file.hpp"

namespace ouro::mpi {

/// A copy of a program, with all that makes it believe that it has a process to itself.
class Process {
public:
    /// Rank 0 gets standard input. Standard output goes to the descriptor `output`. Throws BadInput.
    Process(const ProgramFile& program, int rank, std::vector<std::string> arguments, int output, bool with_symbols);

    /// True in a child that a program has forked. It holds a copy of the whole simulation, which must not go on there.
    [[nodiscard]] static bool is_forked() { return is_forked_; }

    /// Comes before and after each stretch in which its code runs.
    void swap_state() { state_.swap(); }
    /// Runs its constructors and `main`.
    int run();
    void at_exit(void (*handler)(void*), void* argument) { exit_handlers_.emplace_back(handler, argument); }
    void run_exit_handlers();
    void flush();

    [[nodiscard]] std::int64_t& blocks_to_tick() const { return descriptor().blocks_to_tick; }
    /// 0 outside the program.
    [[nodiscard]] Address address_of(const void* code) const;
    /// Of the call that returns there.
    [[nodiscard]] Address call_site(const void* return_address) const {
        return address_of(static_cast<const std::byte*>(return_address) - 1);
    }
    /// The innermost place in the program on the current stack, which may be that of a signal.
    [[nodiscard]] Address innermost_site() const;

    FILE* reopen(const char* path, const char* mode, FILE* stream);
    int next_option(const ouro_getopt_call& call) { return options_.next(call); }

private:
    [[nodiscard]] ouro_program& descriptor() const {
        return *reinterpret_cast<ouro_program*>(base_ + program_.descriptor);
    }
    template <typename Item>
    [[nodiscard]] std::span<Item> items(ProgramFile::Range range) const {
        return {reinterpret_cast<Item*>(base_ + range.start), range.size / sizeof(Item)};
    }

    static inline bool is_forked_ = false;

    const ProgramFile& program_;
    std::byte* base_;
    std::vector<std::string> arguments_;
    std::vector<char*> argv_;
    StandardStream out_;
    StandardStream errors_;
    StandardStream in_;
    ProcessState state_;
    OptionScanner options_;
    std::vector<std::pair<void (*)(void*), void*>> exit_handlers_;
};

}  // namespace ouro::mpi
