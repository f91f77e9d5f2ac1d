#pragma once

#include <gelf.h>

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

namespace ouro::mpi {

/// libelf's view of a file. One that cannot be read, or is no ELF file, has no sections.
class ElfFile {
public:
    struct Section {
        std::string_view name;
        GElf_Shdr header;
        Elf_Data* data;

        [[nodiscard]] int entries() const {
            return header.sh_entsize == 0 ? 0 : static_cast<int>(header.sh_size / header.sh_entsize);
        }
    };

    struct Symbol {
        std::string_view name;
        GElf_Sym entry;

        [[nodiscard]] bool is_function() const { return GELF_ST_TYPE(entry.st_info) == STT_FUNC && entry.st_size > 0; }
    };

    explicit ElfFile(const std::filesystem::path& path);

    [[nodiscard]] Elf* get() const { return elf_.get(); }
    /// Null if there is none.
    [[nodiscard]] const Section* section(std::string_view name) const;
    /// Those of ".symtab" or ".dynsym".
    [[nodiscard]] std::vector<Symbol> symbols(std::string_view table) const;
    /// The texts of the dynamic section's entries of one kind, such as DT_NEEDED.
    [[nodiscard]] std::vector<std::string_view> dynamic_texts(int tag) const;

private:
    [[nodiscard]] std::string_view text(const Section& section, std::size_t offset) const;

    std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
    std::vector<Section> sections_;
};

}  // namespace ouro::mpi
