#pragma once

#include <gelf.h>

#include <memory>
#include <span>
#include <vector>

namespace ouro::mpi {

/// libelf's view of a file's bytes, which must outlive it.
class ElfFile {
public:
    struct Section {
        const char* name;
        GElf_Shdr header;
        Elf_Data* data;

        [[nodiscard]] int entries() const {
            return header.sh_entsize == 0 ? 0 : static_cast<int>(header.sh_size / header.sh_entsize);
        }
    };

    explicit ElfFile(std::span<char> bytes);

    [[nodiscard]] Elf* get() const { return elf_.get(); }
    /// None unless it is an ELF file.
    [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
    /// A name in the string table that `section` links to.
    [[nodiscard]] const char* text(const Section& section, std::size_t offset) const;

private:
    std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
    std::vector<Section> sections_;
};

}  // namespace ouro::mpi
