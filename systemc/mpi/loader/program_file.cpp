#include "mpi/loader/program_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iterator>
#include <utility>

#include "mpi/loader/elf_file.hpp"
#include "mpi/loader/process_state.hpp"
#include "mpi/program/rank_interface.h"
#include "support/errors.hpp"

namespace ouro::mpi {
namespace {

[[noreturn]] void refuse_program(const ProgramFile& program, std::string_view why) {
    throw BadInput(fmt::format("{} {}", program.path.string(), why));
}

void read_segments(const ElfFile& elf, ProgramFile& program) {
    GElf_Phdr segment{};
    for (int index = 0; gelf_getphdr(elf.get(), index, &segment) != nullptr; ++index) {
        if (segment.p_type == PT_LOAD) {
            program.loaded_bytes = std::max<std::size_t>(program.loaded_bytes, segment.p_offset + segment.p_filesz);
            program.end = std::max<Address>(program.end, segment.p_vaddr + segment.p_memsz);
        } else if (segment.p_type == PT_TLS) {
            const std::size_t alignment = std::max<std::size_t>(segment.p_align, 1);
            program.thread_local_values = {segment.p_vaddr, segment.p_filesz};
            program.thread_local_bytes = (segment.p_memsz + alignment - 1) / alignment * alignment;
        }
    }
}

/// Notes what the dynamic section says, and takes from it the mark of an executable and the code to run on loading.
void adapt_dynamic_section(const ElfFile& elf, const ElfFile::Section& section, ProgramFile& program) {
    for (int index = 0; index < section.entries(); ++index) {
        GElf_Dyn entry{};
        gelf_getdyn(section.data, index, &entry);
        auto& value = entry.d_un.d_val;
        if (entry.d_tag == DT_NEEDED) program.libraries.emplace_back(elf.text(section, value));
        if (entry.d_tag == DT_FLAGS_1) value &= ~GElf_Xword{DF_1_PIE};
        if (entry.d_tag == DT_INIT_ARRAY) program.constructors.start = value;
        if (entry.d_tag == DT_INIT_ARRAYSZ) program.constructors.size = std::exchange(value, 0);
        if (entry.d_tag == DT_FINI_ARRAY) program.destructors.start = value;
        if (entry.d_tag == DT_FINI_ARRAYSZ) program.destructors.size = std::exchange(value, 0);
        std::memcpy(&program.bytes.at(section.header.sh_offset + index * sizeof entry), &entry, sizeof entry);
    }
}

/// A variable that the program both defines and relocates by name is one that the linker has copied into it.
void find_copied_variables(const ElfFile& elf, const ElfFile::Section& relocations, ProgramFile& program) {
    const auto symbols =
        std::ranges::find_if(elf.sections(), [](auto& any) { return any.header.sh_type == SHT_DYNSYM; });
    if (symbols == elf.sections().end()) return;
    for (int index = 0; index < relocations.entries(); ++index) {
        GElf_Rela relocation{};
        GElf_Sym symbol{};
        gelf_getrela(relocations.data, index, &relocation);
        gelf_getsym(symbols->data, static_cast<int>(GELF_R_SYM(relocation.r_info)), &symbol);
        if (symbol.st_shndx == SHN_UNDEF || symbol.st_value != relocation.r_offset) continue;
        program.copied_variables.push_back({elf.text(*symbols, symbol.st_name), {symbol.st_value, symbol.st_size}});
    }
}

void read_descriptor(const ElfFile::Section& section, ProgramFile& program) {
    ouro_program descriptor{};
    if (section.data->d_buf == nullptr || section.data->d_size < sizeof descriptor) return;
    std::memcpy(&descriptor, section.data->d_buf, sizeof descriptor);
    if (descriptor.format > ouro_program_format) refuse_program(program, "was built by a later Ouro; build it again");
    program.descriptor = section.header.sh_addr;
}

bool is_one_of(std::string_view library, std::initializer_list<std::string_view> stems) {
    return std::ranges::any_of(stems, [&](std::string_view stem) { return library.starts_with(stem); });
}

}  // namespace

std::filesystem::path installation_prefix() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

ProgramFile::ProgramFile(std::filesystem::path file) : path(std::move(file)) {
    std::ifstream in(path, std::ios::binary);
    if (!in || !is_regular_file(path)) refuse_program(*this, "is not a file that can be read");
    bytes.resize(file_size(path));
    in.read(bytes.data(), std::ssize(bytes));

    const ElfFile elf(bytes);
    read_segments(elf, *this);
    for (const auto& section : elf.sections()) {
        if (section.header.sh_type == SHT_DYNAMIC) adapt_dynamic_section(elf, section, *this);
        if (section.header.sh_type == SHT_RELA) find_copied_variables(elf, section, *this);
        if (section.name == std::string_view(OURO_PROGRAM_SECTION)) read_descriptor(section, *this);
    }
    GElf_Ehdr header{};
    if (descriptor == 0 || loaded_bytes > bytes.size() || gelf_getehdr(elf.get(), &header) == nullptr) {
        refuse_program(*this, "was not built by ouro-mpicc; compile and link it with ouro-mpicc or ouro-mpicxx");
    }
    if (header.e_type != ET_DYN) refuse_program(*this, "has a fixed address; build it with -fPIE -pie");
    if (std::ranges::any_of(libraries, [](auto& name) {
            return is_one_of(name, {"libgomp.", "libomp.", "libiomp"});
        })) {
        refuse_program(*this, "uses OpenMP, but a rank has one thread; build it without -fopenmp and use more ranks");
    }
    if (thread_local_bytes > max_thread_local_bytes) {
        refuse_program(*this, fmt::format("has over {} bytes of thread-local variables; make them static",
                                          max_thread_local_bytes));
    }
}

std::vector<std::string> ProgramFile::uncounted_libraries() const {
    auto uncounted = libraries;
    std::erase_if(uncounted, [](const std::string& name) {
        return is_one_of(name, {"libc.", "libstdc++.", "libgcc_s.", "libouro_mpi.", "ld-linux"});
    });
    return uncounted;
}

}  // namespace ouro::mpi
