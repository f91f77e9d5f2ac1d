#pragma once

#include <memory>
#include <string>

#include "mpi/loader/program_file.hpp"

struct Dwarf;

namespace ouro::mpi {

/// Names for places in a program. It reads the file's tables at the first question.
class Symbols {
public:
    explicit Symbols(std::shared_ptr<ProgramFile> program);
    ~Symbols();

    /// "ring.c:22"; without -g the function's name; empty if the file is stripped.
    [[nodiscard]] std::string site(Address address) const;
    /// Demangled; the function that the compiler emitted, not one inlined into it. Empty if the file is stripped.
    [[nodiscard]] std::string function(Address address) const;
    /// libdw's handle; null without -g.
    [[nodiscard]] Dwarf* dwarf() const;

private:
    struct Tables;
    [[nodiscard]] const Tables& tables() const;

    std::shared_ptr<ProgramFile> program_;
    mutable std::unique_ptr<Tables> tables_;
};

}  // namespace ouro::mpi
