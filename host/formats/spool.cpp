#include "formats/spool.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "support/write_failure.hpp"

namespace ouro {

Spool::Spool() {
    std::error_code unusable;
    auto name = (std::filesystem::temp_directory_path(unusable) / "ouro-XXXXXX").string();
    const int descriptor = unusable ? -1 : mkstemp(name.data());
    if (descriptor < 0) throw BadInput("cannot make a temporary file; set TMPDIR to a folder that you can write in");
    file_.open(name, std::ios::in | std::ios::out | std::ios::binary);
    unlink(name.c_str());
    close(descriptor);
}

void Spool::copy_to(const OutputFile& output) {
    if (!file_.flush() || !file_.seekg(0)) {
        throw WriteFailure(fmt::format("no room to draft {}; set TMPDIR to a larger folder", output.path().string()));
    }
    // Inserting the stream's buffer instead would hide a write that fails halfway.
    output.write([&](std::ostream& out) {
        std::array<char, 1 << 16> block{};
        while (file_.read(block.data(), block.size()).gcount() > 0) out.write(block.data(), file_.gcount());
    });
}

}  // namespace ouro
