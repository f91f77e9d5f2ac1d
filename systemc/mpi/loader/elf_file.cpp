#include "mpi/loader/elf_file.hpp"

namespace ouro::mpi {

ElfFile::ElfFile(std::span<char> bytes) {
    elf_version(EV_CURRENT);
    elf_.reset(elf_memory(bytes.data(), bytes.size()));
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

const char* ElfFile::text(const Section& section, std::size_t offset) const {
    const char* found = elf_strptr(get(), section.header.sh_link, offset);
    return found != nullptr ? found : "";
}

}  // namespace ouro::mpi
