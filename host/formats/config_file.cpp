#include "formats/config_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "formats/text_file.hpp"
#include "formats/values.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

std::string as_typed(const std::filesystem::path& file, const toml::node& node) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return fmt::to_string(integer->get());
    if (const auto* real = node.as_floating_point()) return fmt::to_string(real->get());
    if (const auto* boolean = node.as_boolean()) return fmt::to_string(boolean->get());
    if (!node.is_array()) {
        throw bad_line(file, node.source().begin.line, "expected text, a number, true, false or a list of those");
    }
    std::vector<std::string> items;
    for (const auto& item : *node.as_array()) items.push_back(as_typed(file, item));
    return fmt::to_string(fmt::join(items, ","));
}

toml::table parse_toml(const std::filesystem::path& file) {
    constexpr std::size_t most_kibibytes = 1024;
    // The parser takes stack for each part of a dotted key. This leaves room for the longest list of loads.
    constexpr int most_dots = 12'000;
    const auto text = read_text_file(file, most_kibibytes);
    if (std::ranges::count(text, '.') > most_dots) {
        throw BadInput(
            fmt::format("{} is over the limit of {} for such a file", file.string(), counted(most_dots, "dot")));
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw bad_line(
            file, error.source().begin.line,
            fmt::format("not TOML, in which a line reads torus = \"8x8\" ({})", abridged(error.description())));
    }
}

}  // namespace

std::vector<ConfigEntry> read_config_file(const std::filesystem::path& file) {
    std::vector<ConfigEntry> entries;
    const auto add = [&](std::string_view table, const toml::key& key, const toml::node& value) {
        entries.push_back({std::string(table), std::string(key.str()), as_typed(file, value), key.source().begin.line});
    };
    const auto top = parse_toml(file);
    for (const auto& [key, value] : top) {
        if (!value.is_table()) add("", key, value);
    }
    for (const auto& [name, table] : top) {
        if (!table.is_table()) continue;
        for (const auto& [key, value] : *table.as_table()) add(name.str(), key, value);
    }
    return entries;
}

}  // namespace ouro
