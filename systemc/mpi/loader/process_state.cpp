#include "mpi/loader/process_state.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cerrno>
#include <iostream>
#include <utility>

namespace ouro::mpi {

/// An executable finds its thread-local variables just below the thread pointer, which is where the simulator's are.
/// This makes sure that no library's are within reach; the simulator's own are not used while a rank runs.
__attribute__((used)) thread_local std::array<std::byte, max_thread_local_bytes> room_for_thread_locals;

ProcessState::ProcessState(StandardStream& in, StandardStream& out, StandardStream& errors,
                           std::span<const std::byte> thread_local_values, std::size_t thread_local_bytes)
    : files_{in.file(), out.file(), errors.file()},
      streams_{{{in.buffer()}, {out.buffer()}, {errors.buffer()}, {errors.buffer()}}},
      thread_locals_(thread_local_values.begin(), thread_local_values.end()) {
    thread_locals_.resize(thread_local_bytes);
}

void ProcessState::StreamState::swap(std::ios& stream) {
    const auto live_state = stream.rdstate();
    buffer = stream.rdbuf(buffer);
    stream.clear(std::exchange(state, live_state));
    flags = stream.flags(flags);
    precision = stream.precision(precision);
    width = stream.width(width);
    fill = stream.fill(fill);
}

void ProcessState::swap() {
    std::swap(errno, error_number_);
    if (const int live = std::fegetround(); live != rounding_) std::fesetround(std::exchange(rounding_, live));
    std::swap(*reinterpret_cast<Exceptions*>(abi::__cxa_get_globals()), exceptions_);
    std::swap(stdin, files_[0]);
    std::swap(stdout, files_[1]);
    std::swap(stderr, files_[2]);
    streams_[0].swap(std::cin);
    streams_[1].swap(std::cout);
    streams_[2].swap(std::cerr);
    streams_[3].swap(std::clog);
    std::swap_ranges(thread_locals_.begin(), thread_locals_.end(),
                     static_cast<std::byte*>(__builtin_thread_pointer()) - thread_locals_.size());
}

}  // namespace ouro::mpi
