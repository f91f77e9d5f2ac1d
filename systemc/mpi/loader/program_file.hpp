#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace ouro::mpi {

/// A place in the program, as its file counts. It is the same in every rank.
using Address = std::uintptr_t;

/// The folder above the one that holds this executable; it has lib/ and include/.
std::filesystem::path installation_prefix();

/// An executable that ouro-mpicc has built, changed so that `dlopen` takes it and runs none of its code.
struct ProgramFile {
    struct Range {
        Address start = 0;
        std::size_t size = 0;
    };

    /// A library's variable, such as `stdout`, of which the program keeps its own copy.
    struct CopiedVariable {
        std::string name;
        Range place;
    };

    /// Throws BadInput, with what to do, for a file that cannot run here.
    explicit ProgramFile(std::filesystem::path file);

    /// Shared libraries whose work takes no simulated time, apart from those that every program has.
    [[nodiscard]] std::vector<std::string> uncounted_libraries() const;

    std::filesystem::path path;
    std::vector<char> bytes;
    std::size_t loaded_bytes = 0;  ///< Those that follow are only symbols.
    Address end = 0;
    Address descriptor = 0;  ///< Of its `ouro_program`.
    Range constructors;
    Range destructors;
    Range thread_local_values;
    std::size_t thread_local_bytes = 0;
    std::vector<CopiedVariable> copied_variables;
    std::vector<std::string> libraries;
};

}  // namespace ouro::mpi
