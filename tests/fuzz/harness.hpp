#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <optional>
#include <string_view>

#include "support/errors.hpp"

namespace ouro {

/// A constant of this type has each input handed to `fuzz`, which asserts what must hold of any.
struct Fuzzer {
    explicit Fuzzer(void (*fuzz)(std::string_view input));
};

/// A file in memory that holds `text` until the next call.
std::filesystem::path file_holding(std::string_view text);

/// Aborts unless the message is one short line.
void check_message(const std::exception& error);

/// What `parse` returns, or nothing if it refuses in one line. Any other exception is a finding.
template <typename Parse>
auto accepted(const Parse& parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const BadInput& error) {
        check_message(error);
        return std::nullopt;
    }
}

}  // namespace ouro
