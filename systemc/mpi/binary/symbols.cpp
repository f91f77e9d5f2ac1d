#include "mpi/binary/symbols.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/format.h>

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <map>
#include <span>

#include "mpi/binary/elf_file.hpp"

namespace ouro::mpi {
namespace {

/// Moves a place in a system header's function that was inlined to the line that called it.
void leave_system_headers(Dwarf_Die& unit, Address offset, const char*& file, int& line) {
    Dwarf_Die* innermost = nullptr;
    Dwarf_Die* scopes = nullptr;
    Dwarf_Files* files = nullptr;
    if (!is_system_header(file) || dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return;
    const int count = dwarf_getscopes(&unit, offset, &innermost) > 0 ? dwarf_getscopes_die(innermost, &scopes) : 0;
    for (Dwarf_Die& scope : std::span(scopes, std::max(count, 0))) {
        Dwarf_Attribute attribute;
        Dwarf_Word call_file = 0;
        Dwarf_Word call_line = 0;
        if (dwarf_formudata(dwarf_attr(&scope, DW_AT_call_file, &attribute), &call_file) != 0 ||
            dwarf_formudata(dwarf_attr(&scope, DW_AT_call_line, &attribute), &call_line) != 0) {
            continue;
        }
        const char* caller = dwarf_filesrc(files, call_file, nullptr, nullptr);
        if (caller == nullptr || is_system_header(caller)) continue;
        file = caller;
        line = static_cast<int>(call_line);
        break;
    }
    std::free(innermost);
    std::free(scopes);
}

}  // namespace

struct Symbols::Tables {
    explicit Tables(const std::filesystem::path& file) : elf(file) {
        for (const char* table : {".dynsym", ".symtab"}) {
            for (const auto& symbol : elf.symbols(table)) {
                if (symbol.is_function()) functions_by_end[symbol.entry.st_value + symbol.entry.st_size] = symbol;
            }
        }
    }

    ElfFile elf;
    std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf{
        elf.get() == nullptr ? nullptr : dwarf_begin_elf(elf.get(), DWARF_C_READ, nullptr), dwarf_end};
    std::map<Address, ElfFile::Symbol> functions_by_end;
};

// The first is where the address 0 lies.
Symbols::Symbols() : modules_(1) {}

Symbols::~Symbols() = default;

std::size_t Symbols::add(const std::filesystem::path& file) {
    const std::size_t number = std::ranges::find(modules_, file, &Module::file) - modules_.begin();
    if (number == modules_.size()) modules_.push_back({file});
    return number;
}

const Symbols::Tables& Symbols::tables(Address address) const {
    const Module& module = modules_.at(module_of(address));
    if (!module.tables) module.tables = std::make_shared<Tables>(module.file);
    return *module.tables;
}

Dwarf* Symbols::dwarf(Address address) const {
    return tables(address).dwarf.get();
}

std::string Symbols::site(Address address) const {
    return line_of(address, true);
}

std::string Symbols::innermost_site(Address address) const {
    return line_of(address, false);
}

std::string Symbols::line_of(Address address, bool leaves_system_headers) const {
    const Address offset = offset_of(address);
    Dwarf_Die root{};
    Dwarf_CU* unit = nullptr;
    while (dwarf_get_units(dwarf(address), unit, &unit, nullptr, nullptr, &root, nullptr) == 0) {
        Dwarf_Line* line = dwarf_haspc(&root, offset) > 0 ? dwarf_getsrc_die(&root, offset) : nullptr;
        const char* file = dwarf_linesrc(line, nullptr, nullptr);
        int line_number = 0;
        if (file == nullptr || dwarf_lineno(line, &line_number) != 0) continue;
        if (leaves_system_headers) leave_system_headers(root, offset, file, line_number);
        return fmt::format("{}:{}", std::filesystem::path(file).filename().string(), line_number);
    }
    return function(address);
}

std::string Symbols::function(Address address) const {
    const auto& functions = tables(address).functions_by_end;
    const auto found = functions.upper_bound(offset_of(address));
    if (found == functions.end() || offset_of(address) < found->second.entry.st_value) return {};
    const std::string name(found->second.name);
    // The demangler would read a C function named `f` as the type float.
    return name.starts_with("_Z") ? boost::core::demangle(name.c_str()) : name;
}

std::string Symbols::file_name(Address address) const {
    return modules_.at(module_of(address)).file.filename();
}

}  // namespace ouro::mpi
