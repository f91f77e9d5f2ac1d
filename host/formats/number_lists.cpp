#include "formats/number_lists.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "formats/values.hpp"

namespace ouro {
namespace {

bool is_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](unsigned char letter) { return std::isdigit(letter) != 0; });
}

/// Nobody writes 24 as "024" beside a 1 that is not "001".
bool is_surely_one_number(std::string_view text, char mark) {
    return is_in_thousands(text, mark) && text.find(mark) < 3 && text.find(std::string{mark, '0'}) != std::string::npos;
}

std::string without(std::string_view text, char mark) {
    std::string digits(text);
    std::erase(digits, mark);
    return digits;
}

/// "5,0" or "5,00".
bool has_zeros_for_decimals(std::string_view word) {
    const auto comma = word.find(',');
    return comma != std::string::npos && is_digits(word.substr(0, comma)) && comma + 1 < word.size() &&
           word.find_first_not_of('0', comma + 1) == std::string::npos;
}

void add_doubt(NumberList& list, std::string_view text, char mark) {
    constexpr std::size_t longest = 15;
    if (!is_in_thousands(text, mark) || text.size() > longest) return;
    list.doubts.push_back({parse_integer(without(text, mark)), mark});
}

void add_word(NumberList& list, std::string_view word, bool comma_may_be_point) {
    if (is_in_thousands(word, '.') || (comma_may_be_point && has_zeros_for_decimals(word))) {
        throw BadInput(fmt::format("{} can be read in two ways; write each number in digits alone, with spaces between",
                                   in_quotes(word)));
    }
    if (is_in_thousands(word, '\'')) return list.items.push_back(without(word, '\''));
    if (is_surely_one_number(word, ',')) return list.items.push_back(without(word, ','));
    refuse_thousands_in_list(word);
    add_doubt(list, word, ',');
    for (const auto item : split_list(word)) list.items.emplace_back(item);
}

}  // namespace

bool is_in_thousands(std::string_view text, char mark) {
    if (text.size() < 5 || text.size() % 4 == 0 || text.front() == '0') return false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        if ((text.size() - index) % 4 == 0 ? text[index] != mark : !is_digits(text.substr(index, 1))) return false;
    }
    return true;
}

NumberList split_numbers(std::string_view cell, bool comma_may_be_point) {
    if (is_surely_one_number(cell, ' ')) return {{without(cell, ' ')}};
    NumberList list;
    add_doubt(list, cell, ' ');
    for (const auto word : split_list(cell, " ;\t\n")) add_word(list, word, comma_may_be_point);
    return list;
}

void refuse_thousands_in_list(std::string_view list) {
    const auto items = split_list(list, ",");
    for (std::size_t index = 1; index < items.size(); ++index) {
        const auto pair = fmt::format("{},{}", trimmed(items[index - 1]), trimmed(items[index]));
        if (!is_surely_one_number(pair, ',')) continue;
        throw BadInput(fmt::format("commas part the items of a list, so write {} as {}", pair, without(pair, ',')));
    }
}

}  // namespace ouro
