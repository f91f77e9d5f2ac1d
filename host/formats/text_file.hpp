#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "support/errors.hpp"

namespace ouro {

/// The whole of a file that a user wrote, without a byte-order mark, with "\n" for every kind of line end and a plain
/// space for a no-break one; where that marks thousands, an apostrophe, which cannot be taken for a gap in a list.
/// Throws BadInput if it cannot be read, or is too large.
std::string read_text_file(const std::filesystem::path& file, std::optional<std::size_t> most_kibibytes = {});

/// "messages.csv:14: what".
BadInput bad_line(const std::filesystem::path& file, std::size_t line, std::string_view what);

}  // namespace ouro
