#include "mpi/process/code_places.hpp"

#include <dlfcn.h>
#include <unistd.h>
#include <unwind.h>

#include <bit>

#include "mpi/common/runtime_libraries.hpp"

namespace ouro::mpi {

const char* own_executable() {
    static std::array<char, PATH_MAX> path;
    if (path.front() == '\0' && readlink("/proc/self/exe", path.data(), path.size() - 1) < 0) return "";
    return path.data();
}

Address CodePlaces::address_of(const void* code) {
    dl_find_object found;
    if (_dl_find_object(const_cast<void*>(code), &found) != 0) return 0;
    const link_map* map = found.dlfo_link_map;
    std::size_t index = 0;
    while (index < module_count_ && (modules_[index].map != map || modules_[index].base != map->l_addr)) ++index;
    if (index == modules_.size()) return 0;
    if (index == module_count_) {
        const std::string_view path = *map->l_name != '\0' ? map->l_name : own_executable();
        modules_[module_count_++] = {map, map->l_addr, is_runtime_library(path)};
        if (!modules_[index].is_runtime) link_.post(command::Module{index + 1}, tail_of(path));
    }
    return modules_[index].is_runtime ? 0 : address_in(index + 1, reinterpret_cast<Address>(code) - map->l_addr);
}

Address CodePlaces::call_site(const void* return_address) {
    const Address site = address_of(static_cast<const char*>(return_address) - 1);
    return site != 0 ? site : innermost_site();
}

Address CodePlaces::innermost_site() {
    Address site = 0;
    stack({&site, 1});
    return site;
}

std::span<Address> CodePlaces::stack(std::span<Address> room) {
    struct Walk {
        CodePlaces& places;
        std::span<Address> room;
        std::size_t found = 0;
    } walk{*this, room};
    const auto step = [](_Unwind_Context* frame, void* closure) {
        Walk& own = *static_cast<Walk*>(closure);
        int is_interrupted = 0;
        const std::uintptr_t next = _Unwind_GetIPInfo(frame, &is_interrupted);
        const Address address =
            own.places.address_of(std::bit_cast<const void*>(is_interrupted != 0 ? next : next - 1));
        if (address != 0) own.room[own.found++] = address;
        return own.found < own.room.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
    };
    _Unwind_Backtrace(step, &walk);
    return room.first(walk.found);
}

}  // namespace ouro::mpi
