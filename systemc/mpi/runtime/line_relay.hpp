#pragma once

#include <string>

#include "mpi/runtime/descriptor.hpp"

namespace ouro::mpi {

/// Where all ranks' standard output goes, or their standard error.
struct Sink {
    int descriptor;
    int error = 0;  ///< The `errno` of the first write that failed.
};

/// Passes what a rank writes into a pipe on to a sink, in whole lines.
class LineRelay {
public:
    LineRelay(Descriptor pipe, Sink& sink) : pipe_(std::move(pipe)), sink_(sink) {}

    /// Negative once the pipe has ended.
    [[nodiscard]] int pipe() const { return pipe_.get(); }
    /// Never blocks on the pipe.
    void pass_lines();
    /// An unfinished line too.
    void pass_all();

private:
    void pass(std::size_t bytes);

    Descriptor pipe_;
    Sink& sink_;
    std::string held_;
};

}  // namespace ouro::mpi
