#include "mpi/binary/countability.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <cstring>
#include <span>

#include "mpi/assembler/counting.hpp"
#include "mpi/binary/elf_file.hpp"
#include "mpi/common/runtime_libraries.hpp"

namespace ouro::mpi {
namespace {

struct FunctionCode {
    std::string_view name;
    GElf_Addr start;
    std::size_t size;
};

std::int32_t word_at(const ElfFile::Section& section, std::size_t offset) {
    std::int32_t word = 0;
    std::memcpy(&word, static_cast<const char*>(section.data->d_buf) + offset, sizeof word);
    return word;
}

/// What the compiler's own start-up files and helpers bring into every program.
bool is_from_toolchain(std::string_view name) {
    const bool is_reserved =
        name.starts_with('_') && !name.starts_with("_Z") && name.find("_MOD_") == std::string_view::npos;
    return is_reserved || name == "atexit" || name == "at_quick_exit" || name == "pthread_atfork" ||
           name == "frame_dummy" || name.ends_with("register_tm_clones");
}

/// Even a stripped file lists where its functions start, for unwinding: after 12 bytes, 8 for each.
std::vector<FunctionCode> nameless_functions(const ElfFile& elf, const ElfFile::Section& text) {
    const ElfFile::Section* table = elf.section(".eh_frame_hdr");
    std::vector<GElf_Addr> starts{text.header.sh_addr + text.header.sh_size};
    for (std::size_t offset = 12; table != nullptr && offset + 8 <= table->data->d_size; offset += 8) {
        starts.push_back(table->header.sh_addr + word_at(*table, offset));
    }
    std::ranges::sort(starts);
    GElf_Ehdr header{};
    gelf_getehdr(elf.get(), &header);
    std::vector<FunctionCode> functions;
    for (std::size_t index = 0; index + 1 < starts.size(); ++index) {
        constexpr std::size_t longest_helper = 64;
        const std::size_t size = starts[index + 1] - starts[index];
        if (starts[index] != header.e_entry && size > longest_helper) functions.push_back({"", starts[index], size});
    }
    return functions;
}

std::vector<FunctionCode> own_functions(const ElfFile& elf, const ElfFile::Section& text) {
    if (elf.section(".symtab") == nullptr) return nameless_functions(elf, text);
    std::vector<FunctionCode> functions;
    for (const auto& symbol : elf.symbols(".symtab")) {
        // Less may be a trap or a landing mark, where the compiler knows that no code arrives.
        constexpr std::size_t shortest_code = 8;
        if (!symbol.is_function() || symbol.entry.st_size < shortest_code || is_from_toolchain(symbol.name)) continue;
        functions.push_back({symbol.name, symbol.entry.st_value, symbol.entry.st_size});
    }
    return functions;
}

/// An instruction names the countdown by its distance from the instruction's end, which up to 4 bytes of a constant
/// may come before.
bool counts(const FunctionCode& function, const ElfFile::Section& text, GElf_Addr countdown) {
    const std::size_t first = function.start - text.header.sh_addr;
    if (first >= text.data->d_size) return true;
    for (std::size_t offset = first; offset + 4 <= std::min(first + function.size, text.data->d_size); ++offset) {
        if (countdown - (text.header.sh_addr + offset + 4 + word_at(text, offset)) <= 4) return true;
    }
    return false;
}

std::optional<std::string> why_work_escapes(std::string_view imported, bool has_one_openmp_thread) {
    if (imported == "dlopen") return "loads libraries as it runs";
    const bool starts_team = imported.starts_with("GOMP_parallel") || imported == "__kmpc_fork_call";
    const bool starts_thread = imported == "pthread_create" || imported == "thrd_create" ||
                               imported.starts_with("_ZNSt6thread15_M_start_thread");
    if (starts_thread || (starts_team && !has_one_openmp_thread)) return "starts threads";
    return std::nullopt;
}

}  // namespace

std::optional<std::string> why_uncountable(const std::filesystem::path& file, bool has_one_openmp_thread) {
    if (is_runtime_library(file.native())) return std::nullopt;
    const std::string name = file.filename();
    const ElfFile elf(file);
    const ElfFile::Section* countdown = elf.section(countdown_section);
    const ElfFile::Section* text = elf.section(".text");
    if (countdown == nullptr || text == nullptr || text->data->d_buf == nullptr)
        return name + " was not compiled by Ouro's wrappers";

    for (const FunctionCode& function : own_functions(elf, *text)) {
        if (counts(function, *text, countdown->header.sh_addr)) continue;
        std::string what(function.name.empty() ? "some code" : function.name);
        if (what.starts_with("_Z")) what = boost::core::demangle(what.c_str());
        return fmt::format("{} in {} was not compiled by Ouro's wrappers", what.substr(0, what.find('(')), name);
    }
    for (const auto& symbol : elf.symbols(".dynsym")) {
        const auto why =
            symbol.entry.st_shndx == SHN_UNDEF ? why_work_escapes(symbol.name, has_one_openmp_thread) : std::nullopt;
        if (why) return fmt::format("{} {}", name, *why);
    }
    return std::nullopt;
}

}  // namespace ouro::mpi
