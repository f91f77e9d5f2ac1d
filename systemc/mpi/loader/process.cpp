#include "mpi/loader/process.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <unistd.h>

#include <cstring>

#include "mpi/loader/program_copy.hpp"

namespace ouro::mpi {

Process::Process(const ProgramFile& program, int rank, std::vector<std::string> arguments, int output,
                 bool with_symbols)
    : program_(program),
      base_(load_copy(program, rank, with_symbols)),
      arguments_(std::move(arguments)),
      out_(STDOUT_FILENO, output),
      errors_(STDERR_FILENO, STDERR_FILENO),
      in_(STDIN_FILENO, rank == 0 ? STDIN_FILENO : StandardStream::nothing, &out_),
      state_(in_, out_, errors_, items<const std::byte>(program.thread_local_values), program.thread_local_bytes) {
    for (auto& argument : arguments_) argv_.push_back(argument.data());
    argv_.push_back(nullptr);
    if (rank == 0) pthread_atfork(nullptr, nullptr, [] { is_forked_ = true; });
}

int Process::run() {
    // `dlopen` took these from the libraries' originals. Those in force hold this rank's streams.
    for (const auto& variable : program_.copied_variables) {
        const void* live = dlsym(RTLD_DEFAULT, variable.name.c_str());
        std::byte* copy = base_ + variable.place.start;
        // Tables of constants have been made read-only, and are equal.
        const bool is_constant = variable.name.starts_with("_ZT");
        if (live != nullptr && !is_constant && std::memcmp(copy, live, variable.place.size) != 0) {
            std::memcpy(copy, live, variable.place.size);
        }
    }
    const int argc = static_cast<int>(arguments_.size());
    for (auto* construct : items<void (*)(int, char**, char**)>(program_.constructors))
        construct(argc, argv_.data(), environ);
    errno = 0;
    return descriptor().main(argc, argv_.data(), environ);
}

void Process::run_exit_handlers() {
    while (!exit_handlers_.empty()) {
        const auto [handler, argument] = exit_handlers_.back();
        exit_handlers_.pop_back();
        handler(argument);
    }
    const auto destructors = items<void (*)()>(program_.destructors);
    for (auto destroy = destructors.rbegin(); destroy != destructors.rend(); ++destroy) (*destroy)();
}

void Process::flush() {
    out_.flush();
    errors_.flush();
}

Address Process::address_of(const void* code) const {
    const Address address = reinterpret_cast<Address>(code) - reinterpret_cast<Address>(base_);
    return address < program_.end ? address : 0;
}

Address Process::innermost_site() const {
    std::array<void*, 32> frames{};
    for (const void* frame : std::span(frames.data(), backtrace(frames.data(), frames.size()))) {
        if (const Address site = call_site(frame); site != 0) return site;
    }
    return 0;
}

FILE* Process::reopen(const char* path, const char* mode, FILE* stream) {
    for (StandardStream* standard : {&in_, &out_, &errors_}) {
        if (standard->file() == stream) return standard->reopen(path, mode);
    }
    return std::freopen(path, mode, stream);
}

}  // namespace ouro::mpi
