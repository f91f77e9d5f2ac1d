#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "mpi/common/records.hpp"

struct Dwarf;

namespace ouro::mpi {

inline bool is_system_header(std::string_view file) {
    return file.starts_with("/usr/include/") || file.starts_with("/usr/lib/");
}

/// Names for places in a program and its libraries. It reads a file's tables at the first question about it.
class Symbols {
public:
    Symbols();
    ~Symbols();

    /// The file's number in addresses.
    std::size_t add(const std::filesystem::path& file);

    /// "ring.c:22"; without -g the function's name; empty if the file is stripped.
    [[nodiscard]] std::string site(Address address) const;
    /// The same, but quicker, and it may lie in a system header whose code was inlined.
    [[nodiscard]] std::string innermost_site(Address address) const;
    /// Demangled; the function that the compiler emitted, not one inlined into it. Empty if the file is stripped.
    [[nodiscard]] std::string function(Address address) const;
    /// "libblas.so.3".
    [[nodiscard]] std::string file_name(Address address) const;
    /// libdw's handle for the file that holds it; null without -g.
    [[nodiscard]] Dwarf* dwarf(Address address) const;

private:
    struct Tables;
    struct Module {
        std::filesystem::path file;
        mutable std::shared_ptr<Tables> tables;
    };

    [[nodiscard]] std::string line_of(Address address, bool leaves_system_headers) const;
    [[nodiscard]] const Tables& tables(Address address) const;

    std::vector<Module> modules_;
};

}  // namespace ouro::mpi
