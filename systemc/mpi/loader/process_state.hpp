#pragma once

#include <array>
#include <cfenv>
#include <cstddef>
#include <cstdio>
#include <ios>
#include <span>
#include <vector>

#include "mpi/loader/standard_stream.hpp"

namespace ouro::mpi {

/// ProcessState knows where an executable's thread-local variables are only on x86-64.
#ifdef __x86_64__
inline constexpr std::size_t max_thread_local_bytes = 65'536;
#else
inline constexpr std::size_t max_thread_local_bytes = 0;
#endif

/// What a process has one of, outside the program's globals, and each rank needs for itself.
class ProcessState {
public:
    /// The thread-local variables take `thread_local_bytes`, and start with `thread_local_values`, then zeros.
    ProcessState(StandardStream& in, StandardStream& out, StandardStream& errors,
                 std::span<const std::byte> thread_local_values, std::size_t thread_local_bytes);

    /// Exchanges what this holds with what is in force.
    void swap();

private:
    struct StreamState {
        std::streambuf* buffer;
        std::ios::fmtflags flags = std::ios::skipws | std::ios::dec;
        std::ios::iostate state = std::ios::goodbit;
        std::streamsize precision = 6;
        std::streamsize width = 0;
        char fill = ' ';

        void swap(std::ios& stream);
    };

    /// `__cxa_eh_globals` of the Itanium C++ ABI.
    struct Exceptions {
        void* caught = nullptr;
        unsigned uncaught = 0;
    };

    int error_number_ = 0;
    int rounding_ = FE_TONEAREST;
    Exceptions exceptions_;
    std::array<FILE*, 3> files_;
    std::array<StreamState, 4> streams_;
    std::vector<std::byte> thread_locals_;
};

}  // namespace ouro::mpi
