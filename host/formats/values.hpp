#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/cycle.hpp"
#include "support/errors.hpp"
#include "topology/torus.hpp"

// Values as users type them, in options and in files. Each parser throws BadInput; its caller adds where.
namespace ouro {

inline constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

/// "12", and also "12.0" and "1e6".
std::int64_t parse_integer(std::string_view text, std::int64_t least = 0, std::int64_t most = no_limit);
double parse_real(std::string_view text, double least, double most);
/// The place of `text` among `names`, whatever its letter case.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names);

/// "500x300": one or more positive numbers.
std::vector<std::int64_t> parse_extents(std::string_view text);
/// "8x8", "16", "4x4x4".
Torus parse_torus(std::string_view text, Edges edges = Edges::torus);
/// "8x8", or "8x8 mesh".
Torus parse_short_title(std::string_view text);

Node parse_node(std::string_view text, const Torus& torus);
/// "5,9,17" or "5 9 17", in the order given, repeats included. "all" is every node.
std::vector<Node> parse_nodes(std::string_view text, const Torus& torus);
/// The same, but "all" leaves out the source.
std::vector<Node> parse_destinations(std::string_view text, const Torus& torus, Node source);
bool means_all_nodes(std::string_view text);

/// "100:200": the first cycle and the last. Either may be left out, and so may the whole.
std::pair<Cycle, Cycle> parse_cycle_range(std::string_view text);

/// Calls `parse`, and puts the name of the option or column before any BadInput that it throws.
template <typename Parse>
auto parsed(std::string_view name, const Parse& parse) {
    try {
        return parse();
    } catch (const BadInput& error) {
        throw BadInput(std::string(name) + ": " + error.what());
    }
}

/// The items of a list, by default with spaces, commas or semicolons between them.
std::vector<std::string_view> split_list(std::string_view text, std::string_view between = " ,;\t\r\n");
std::string_view trimmed(std::string_view text);
bool same_but_for_case(std::string_view one, std::string_view other);
/// With a space for each control character.
std::string on_one_line(std::string_view text);
/// A library's complaint, which may quote any of the input: on one line, and cut short if it is long.
std::string abridged(std::string_view text, std::size_t longest = 160);
/// A user's text for an error message: the same, but shorter, and in quotes.
std::string in_quotes(std::string_view text);

}  // namespace ouro
