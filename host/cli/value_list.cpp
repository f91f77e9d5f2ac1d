#include "cli/value_list.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>
#include <set>

#include "formats/number_lists.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

std::vector<std::string> list_items(const Option& option, std::string_view typed) {
    std::error_code ignored;
    if (option.kind == Option::Kind::input && std::filesystem::exists(typed, ignored)) return {std::string(typed)};
    if (option.kind != Option::Kind::input) refuse_thousands_in_list(typed);
    std::vector<std::string> items;
    boost::split(items, typed, [](char letter) { return letter == ','; });
    return items;
}

}  // namespace

std::vector<std::string> parse_value_list(Option& option, std::string_view typed, std::size_t most) {
    std::vector<std::string> values;
    std::set<std::string> seen;
    for (const auto& item : list_items(option, typed)) {
        option.parse(trimmed(item));
        const auto value = as_text(option.value());
        if (seen.insert(value).second) values.push_back(value);
        if (values.size() > most) throw BadInput(fmt::format("a list holds at most {}", counted(most, "value")));
    }
    return values;
}

}  // namespace ouro
