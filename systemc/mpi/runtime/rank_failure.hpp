#pragma once

#include <string>

#include "support/errors.hpp"

namespace ouro::mpi {

/// A rank has ended the run.
class RankFailure : public RunFailure {
public:
    RankFailure(const std::string& what, int exit_code) : RunFailure(what), exit_code_(exit_code) {}

    /// The rank's own, if it gave one.
    [[nodiscard]] int exit_code() const { return exit_code_; }

private:
    int exit_code_;
};

}  // namespace ouro::mpi
