#include "formats/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "support/text.hpp"

namespace ouro {
namespace {

bool is_marked_utf16(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

/// Stops at the first block that cannot be text, since a device may have no end.
std::string read_bytes(const std::filesystem::path& file, std::optional<std::size_t> most_kibibytes) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rb"), &std::fclose);
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (stream && std::feof(stream.get()) == 0 && std::ferror(stream.get()) == 0) {
        const std::string_view part(block.data(), std::fread(block.data(), 1, block.size(), stream.get()));
        bytes += part;
        if (most_kibibytes && bytes.size() > *most_kibibytes * 1024) {
            throw BadInput(fmt::format("{} is over the limit of {} KiB for such a file", file.string(),
                                       with_commas(*most_kibibytes)));
        }
        if (part.find('\0') != std::string_view::npos && !is_marked_utf16(bytes)) break;
    }
    if (!stream || std::ferror(stream.get()) != 0) {
        throw BadInput(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
    }
    return bytes;
}

/// Leaves what is not UTF-16 after all as it is.
std::string from_utf16(std::string bytes) {
    std::string text(2 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    text.resize(text.size() - out_left);
    return in_left == 0 ? text : bytes;
}

void replace_all(std::string& text, std::string_view old, char with) {
    std::size_t kept = text.find(old);
    if (kept == std::string::npos) return;
    for (std::size_t next = kept; next < text.size();) {
        const bool found = std::string_view(text).substr(next).starts_with(old);
        text[kept++] = found ? with : text[next];
        next += found ? old.size() : 1;
    }
    text.resize(kept);
}

/// No text holds a zero byte, so one can stand for them meanwhile.
void replace_no_break_spaces(std::string& text) {
    replace_all(text, "\xC2\xA0", '\0');
    replace_all(text, "\xE2\x80\xAF", '\0');
    const auto is_digit = [&](std::size_t at) {
        return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
    };
    for (auto at = text.find('\0'); at != std::string::npos; at = text.find('\0', at)) {
        const bool marks_thousands =
            is_digit(at - 1) && is_digit(at + 1) && is_digit(at + 2) && is_digit(at + 3) && !is_digit(at + 4);
        text[at] = marks_thousands ? '\'' : ' ';
    }
}

}  // namespace

std::string read_text_file(const std::filesystem::path& file, std::optional<std::size_t> most_kibibytes) {
    auto text = read_bytes(file, most_kibibytes);
    if (is_marked_utf16(text)) text = from_utf16(std::move(text));
    if (text.find('\0') != std::string::npos) {
        throw BadInput(fmt::format("{} is not a text file; save it as plain text, in UTF-8", file.string()));
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    replace_all(text, "\r\n", '\n');
    replace_all(text, "\r", '\n');
    replace_no_break_spaces(text);
    return text;
}

BadInput bad_line(const std::filesystem::path& file, std::size_t line, std::string_view what) {
    return BadInput{fmt::format("{}:{}: {}", file.string(), line, what)};
}

}  // namespace ouro
