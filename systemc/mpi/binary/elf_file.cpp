#include "mpi/binary/elf_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

namespace ouro::mpi {

ElfFile::ElfFile(const std::filesystem::path& path) {
    elf_version(EV_CURRENT);
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return;
    elf_.reset(elf_begin(file, ELF_C_READ_MMAP, nullptr));
    elf_cntl(get(), ELF_C_FDREAD);
    close(file);
    std::size_t names = 0;
    if (elf_getshdrstrndx(get(), &names) != 0) return;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(get(), section)) != nullptr;) {
        GElf_Shdr header{};
        gelf_getshdr(section, &header);
        const char* name = elf_strptr(get(), names, header.sh_name);
        Elf_Data* data = elf_getdata(section, nullptr);
        if (name == nullptr || data == nullptr) break;
        sections_.push_back({name, header, data});
    }
}

const ElfFile::Section* ElfFile::section(std::string_view name) const {
    const auto found = std::ranges::find(sections_, name, &Section::name);
    return found == sections_.end() ? nullptr : &*found;
}

std::vector<ElfFile::Symbol> ElfFile::symbols(std::string_view table) const {
    std::vector<Symbol> symbols;
    const Section* found = section(table);
    for (int index = 0; found != nullptr && index < found->entries(); ++index) {
        GElf_Sym entry{};
        gelf_getsym(found->data, index, &entry);
        symbols.push_back({text(*found, entry.st_name), entry});
    }
    return symbols;
}

std::vector<std::string_view> ElfFile::dynamic_texts(int tag) const {
    std::vector<std::string_view> texts;
    const Section* found = section(".dynamic");
    for (int index = 0; found != nullptr && index < found->entries(); ++index) {
        GElf_Dyn entry{};
        gelf_getdyn(found->data, index, &entry);
        if (entry.d_tag == tag) texts.push_back(text(*found, entry.d_un.d_val));
    }
    return texts;
}

std::string_view ElfFile::text(const Section& section, std::size_t offset) const {
    const char* found = elf_strptr(get(), section.header.sh_link, offset);
    return found != nullptr ? found : "";
}

}  // namespace ouro::mpi
