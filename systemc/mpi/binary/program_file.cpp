#include "mpi/binary/program_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "mpi/binary/elf_file.hpp"
#include "support/errors.hpp"

namespace ouro::mpi {

ProgramFile::ProgramFile(std::filesystem::path file) : path(std::move(file)) {
    const auto refuse_if = [&](bool is_refused, std::string_view why) {
        if (is_refused) throw BadInput(fmt::format("{} {}", path.string(), why));
    };
    std::error_code ignored;
    refuse_if(!is_regular_file(path, ignored), "is not a file");
    refuse_if(access(path.c_str(), X_OK) != 0, "is not executable; name a program that ouro-mpicc or MPICH has built");

    const ElfFile elf(path);
    refuse_if(elf_kind(elf.get()) == ELF_K_ELF && elf.section(".text") == nullptr, "is damaged; build it again");
    refuse_if(elf.section(".ouro_program") != nullptr,
              "was built by an earlier Ouro; rebuild it, and its objects, with ouro-mpicc or ouro-mpicxx");
    const auto libraries = elf.dynamic_texts(DT_NEEDED);
    const auto needs = [&](std::string_view stem) {
        return std::ranges::any_of(libraries, [&](std::string_view name) { return name.starts_with(stem); });
    };
    refuse_if(needs("libmpi.so.40") || needs("libmpi_mpifh."),
              "was built for Open MPI; rebuild it with ouro-mpicc or with MPICH's mpicc");
    const bool holds_mpich = std::ranges::any_of(
        elf.symbols(".symtab"), [](const auto& symbol) { return symbol.name == "MPII_Version_string"; });
    refuse_if(holds_mpich, "has MPICH linked into it; link it with the shared library, or rebuild it with ouro-mpicc");
    asks_for_mpich = needs("libmpich.so.12") && elf.dynamic_texts(DT_RPATH).empty();
}

}  // namespace ouro::mpi
