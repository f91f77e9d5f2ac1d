#include "fabric/fst_file.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>

namespace ouro {

/// A block is a type and a big-endian length, and the hierarchy is written last.
bool is_whole_fst(const std::filesystem::path& file) {
    constexpr std::array hierarchy_types{4, 6, 7};
    std::ifstream in(file, std::ios::binary);
    int type = 0;
    while (in && in.peek() != EOF) {
        type = in.get();
        std::uint64_t length = 0;
        for (std::size_t byte = 0; byte < sizeof length; ++byte) length = length << 8 | (in.get() & 0xff);
        if (length <= sizeof length) return false;
        in.seekg(static_cast<std::streamoff>(length - sizeof length - 1), std::ios::cur);
        if (in.get() == EOF) return false;
    }
    return std::ranges::count(hierarchy_types, type) > 0;
}

}  // namespace ouro
