#pragma once

#include <link.h>

#include <array>
#include <climits>
#include <span>

#include "mpi/process/link.hpp"

namespace ouro::mpi {

/// The path of this process's executable. It lasts for ever.
const char* own_executable();

/// Turns pointers to code into addresses that mean the same in every rank. Signal handlers may use it.
class CodePlaces {
public:
    /// Each file is announced to the simulator before its first address.
    explicit CodePlaces(Link& link) : link_(link) {}

    /// Of the call that returns there. If that is in a runtime library, such as Fortran's, then of the call before it.
    Address call_site(const void* return_address);
    /// The innermost place on the stack that lies in no runtime library; 0 if there is none.
    Address innermost_site();
    /// All such places, as many as fit.
    std::span<Address> stack(std::span<Address> room);
    [[nodiscard]] bool is_in_runtime_library(const void* code) { return address_of(code) == 0; }

private:
    struct Module {
        const link_map* map;
        Address base;
        bool is_runtime;
    };

    /// 0 in a runtime library.
    Address address_of(const void* code);

    Link& link_;
    std::array<Module, 512> modules_;
    std::size_t module_count_ = 0;
};

}  // namespace ouro::mpi
