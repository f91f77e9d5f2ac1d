#include "mpi/loader/symbols.hpp"

#include <elfutils/libdw.h>
#include <fmt/format.h>

#include <boost/core/demangle.hpp>
#include <map>

#include "mpi/loader/elf_file.hpp"

namespace ouro::mpi {

struct Symbols::Tables {
    struct Function {
        Address start;
        const char* name;
    };

    explicit Tables(ProgramFile& program) : elf(program.bytes) {
        for (const auto& section : elf.sections()) {
            if (section.header.sh_type != SHT_SYMTAB) continue;
            for (int index = 0; index < section.entries(); ++index) {
                GElf_Sym symbol{};
                gelf_getsym(section.data, index, &symbol);
                if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_size == 0) continue;
                functions_by_end[symbol.st_value + symbol.st_size] = {symbol.st_value,
                                                                      elf.text(section, symbol.st_name)};
            }
        }
    }

    ElfFile elf;
    std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf{dwarf_begin_elf(elf.get(), DWARF_C_READ, nullptr), dwarf_end};
    std::map<Address, Function> functions_by_end;
};

Symbols::Symbols(std::shared_ptr<ProgramFile> program) : program_(std::move(program)) {}

Symbols::~Symbols() = default;

const Symbols::Tables& Symbols::tables() const {
    if (!tables_) tables_ = std::make_unique<Tables>(*program_);
    return *tables_;
}

Dwarf* Symbols::dwarf() const {
    return tables().dwarf.get();
}

std::string Symbols::site(Address address) const {
    Dwarf_Die root{};
    Dwarf_CU* unit = nullptr;
    while (address != 0 && dwarf_get_units(dwarf(), unit, &unit, nullptr, nullptr, &root, nullptr) == 0) {
        Dwarf_Line* line = dwarf_haspc(&root, address) > 0 ? dwarf_getsrc_die(&root, address) : nullptr;
        const char* file = dwarf_linesrc(line, nullptr, nullptr);
        int line_number = 0;
        if (file == nullptr || dwarf_lineno(line, &line_number) != 0) continue;
        return fmt::format("{}:{}", std::filesystem::path(file).filename().string(), line_number);
    }
    return function(address);
}

std::string Symbols::function(Address address) const {
    const auto found = tables().functions_by_end.upper_bound(address);
    if (found == tables().functions_by_end.end() || address < found->second.start) return {};
    const std::string_view name = found->second.name;
    // The demangler would read a C function named `f` as the type float.
    return name.starts_with("_Z") ? boost::core::demangle(found->second.name) : std::string(name);
}

}  // namespace ouro::mpi
