#include "mpi/loader/program_copy.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <span>

#include "support/errors.hpp"

namespace ouro::mpi {
namespace {

/// `dlopen` takes a path that it has seen for the same library, and closed descriptors come back. So each copy spells
/// its number into the path, in separators that change nothing. Not /proc/self: a debugger opens it too.
std::string unique_path(int descriptor, int copy) {
    static const std::string folder = std::filesystem::canonical("/proc/self/fd").string();
    std::string path = folder;
    for (; copy > 0; copy /= 2) path += copy % 2 == 0 ? "/." : "//.";
    return fmt::format("{}/{}", path, descriptor);
}

void write_at_start(int descriptor, std::span<const std::byte> bytes) {
    if (pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes)) return;
    throw BadInput(fmt::format("cannot make a copy of the program for each rank: {}", std::strerror(errno)));
}

int file_in_memory(const ProgramFile& program, bool with_symbols) {
    const int descriptor = memfd_create(program.path.filename().string().substr(0, 200).c_str(), MFD_CLOEXEC);
    const auto bytes = std::as_bytes(std::span(program.bytes));
    write_at_start(descriptor, with_symbols ? bytes : bytes.first(program.loaded_bytes));
    if (with_symbols) return descriptor;
    ElfW(Ehdr) header{};
    std::memcpy(&header, bytes.data(), sizeof header);
    header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
    write_at_start(descriptor, std::as_bytes(std::span(&header, 1)));
    return descriptor;
}

void* open_library(const std::string& path, const ProgramFile& program) {
    void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library != nullptr) return library;
    std::string_view why = dlerror();
    if (why.starts_with(path + ": ")) why.remove_prefix(path.size() + 2);
    throw BadInput(fmt::format("cannot load {}: {}", program.path.string(), why));
}

void refuse_shared_mpi_code(const ProgramFile& program) {
    for (const auto& name : program.uncounted_libraries()) {
        void* library = dlopen(name.c_str(), RTLD_NOW | RTLD_NOLOAD);
        if (library == nullptr || dlsym(library, "ouro_rank_tick") == nullptr) continue;
        throw BadInput(fmt::format("all ranks would share the globals of {}; link it into {} as a static library", name,
                                   program.path.string()));
    }
}

}  // namespace

std::byte* load_copy(const ProgramFile& program, int copy, bool with_symbols) {
    // Our own stubs stand in for those that the program names, which may have moved since.
    if (copy == 0) dlopen((installation_prefix() / "lib/libouro_mpi.so").c_str(), RTLD_NOW | RTLD_LOCAL);
    const int descriptor = file_in_memory(program, with_symbols);
    void* library = open_library(unique_path(descriptor, copy), program);
    if (!with_symbols) close(descriptor);
    if (copy == 0) refuse_shared_mpi_code(program);
    link_map* map = nullptr;
    dlinfo(library, RTLD_DI_LINKMAP, &map);
    return reinterpret_cast<std::byte*>(map->l_addr);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace ouro::mpi
