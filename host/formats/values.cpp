#include "formats/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

#include "formats/number_lists.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

/// From here on a double may stand for more than one whole number.
constexpr double first_inexact = 0x1p53;

template <typename Number>
std::optional<Number> read_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

std::optional<std::int64_t> read_integer(std::string_view text) {
    if (const auto plain = read_number<std::int64_t>(text)) return plain;
    const auto real = read_number<double>(text);
    if (!real || std::trunc(*real) != *real || std::abs(*real) >= first_inexact) return std::nullopt;
    return static_cast<std::int64_t>(*real);
}

std::string signed_with_commas(std::int64_t value) {
    return value < 0 ? std::to_string(value) : with_commas(value);
}

}  // namespace

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
    const auto value = read_integer(text);
    if (value && *value >= least && *value <= most) return *value;
    const bool is_huge = !value && read_number<double>(text) >= first_inexact;
    const auto range = most == no_limit && !is_huge
                           ? fmt::format("of {} or more", signed_with_commas(least))
                           : fmt::format("from {} to {}", signed_with_commas(least), signed_with_commas(most));
    throw BadInput(fmt::format("expected a whole number {}, not {}", range, in_quotes(text)));
}

double parse_real(std::string_view text, double least, double most) {
    const auto value = read_number<double>(text);
    if (value && *value >= least && *value <= most) return *value;
    throw BadInput(fmt::format("expected a number from {} to {}, not {}", least, most, in_quotes(text)));
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find_if(names, [&](auto name) { return same_but_for_case(name, trimmed(text)); });
    if (found == names.end()) {
        throw BadInput(fmt::format("{} is not one of {}", in_quotes(text), fmt::join(names, ", ")));
    }
    return found - names.begin();
}

std::vector<std::int64_t> parse_extents(std::string_view text) {
    std::vector<std::int64_t> extents;
    for (std::size_t start = 0; start <= text.size();) {
        const auto end = std::min(text.find_first_of("xX", start), text.size());
        const auto extent = read_number<std::int64_t>(text.substr(start, end - start));
        if (!extent || *extent < 1) {
            throw BadInput(fmt::format("expected sizes of 1 or more, as in 16 or 8x8, not {}", in_quotes(text)));
        }
        extents.push_back(*extent);
        start = end + 1;
    }
    return extents;
}

Torus parse_torus(std::string_view text, Edges edges) {
    const auto sides = parse_extents(text);
    if (std::ranges::max(sides) > max_side) {
        throw BadInput(fmt::format("the sides of a {} are 1 to {}, not {}", edges == Edges::mesh ? "mesh" : "torus",
                                   max_side, in_quotes(text)));
    }
    return Torus(std::vector<int>(sides.begin(), sides.end()), edges);
}

Torus parse_short_title(std::string_view text) {
    constexpr std::string_view mesh = " mesh";
    if (!boost::algorithm::iends_with(text, mesh)) return parse_torus(text);
    return parse_torus(text.substr(0, text.size() - mesh.size()), Edges::mesh);
}

Node parse_node(std::string_view text, const Torus& torus) {
    const auto node_number = read_integer(text);
    if (!node_number) throw BadInput(fmt::format("expected a node's number, not {}", in_quotes(text)));
    return torus.node(*node_number);
}

std::vector<Node> parse_nodes(std::string_view text, const Torus& torus) {
    if (means_all_nodes(text)) return torus.nodes();
    refuse_thousands_in_list(text);
    std::vector<Node> nodes;
    for (const auto item : split_list(text)) nodes.push_back(parse_node(item, torus));
    if (nodes.empty()) throw BadInput("expected nodes' numbers, or \"all\"");
    return nodes;
}

std::vector<Node> parse_destinations(std::string_view text, const Torus& torus, Node source) {
    auto nodes = parse_nodes(text, torus);
    if (means_all_nodes(text)) std::erase(nodes, source);
    if (nodes.empty()) throw BadInput("\"all\" is every other node, and there is only one");
    return nodes;
}

bool means_all_nodes(std::string_view text) {
    return same_but_for_case(trimmed(text), "all");
}

std::pair<Cycle, Cycle> parse_cycle_range(std::string_view text) {
    if (text.empty()) return {0, last_cycle};
    const auto colon = text.find(':');
    if (colon == std::string_view::npos) throw BadInput(fmt::format("expected FROM:TO, not {}", in_quotes(text)));
    // Messages write cycles with commas, and users paste them.
    const auto cycle = [](std::string digits, Cycle otherwise) {
        std::erase(digits, ',');
        return digits.empty() ? otherwise : static_cast<Cycle>(parse_integer(digits, 0, last_cycle));
    };
    const Cycle first = cycle(std::string(text.substr(0, colon)), 0);
    const Cycle last = cycle(std::string(text.substr(colon + 1)), last_cycle);
    if (last < first) throw BadInput(fmt::format("{} ends before it starts", in_quotes(text)));
    return {first, last};
}

std::vector<std::string_view> split_list(std::string_view text, std::string_view between) {
    std::vector<std::string_view> items;
    for (auto start = text.find_first_not_of(between); start != std::string_view::npos;) {
        const auto end = text.find_first_of(between, start);
        items.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(between, end);
    }
    return items;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
    return text.substr(0, text.find_last_not_of(blank) + 1);
}

bool same_but_for_case(std::string_view one, std::string_view other) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(one, other, {}, lower, lower);
}

std::string on_one_line(std::string_view text) {
    const auto is_control = [](unsigned char letter) { return std::iscntrl(letter) != 0; };
    std::string line(text);
    std::ranges::replace_if(line, is_control, ' ');
    return line;
}

std::string abridged(std::string_view text, std::size_t longest) {
    if (text.size() <= longest) return on_one_line(text);
    const auto continues_a_letter = [](char byte) { return (byte & 0xC0) == 0x80; };  // In UTF-8.
    while (longest > 0 && continues_a_letter(text[longest])) --longest;
    return on_one_line(text.substr(0, longest)) + "...";
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 40;
    return '"' + abridged(text, longest) + '"';
}

}  // namespace ouro
