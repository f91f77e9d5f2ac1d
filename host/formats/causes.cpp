#include "formats/causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "formats/values.hpp"

namespace ouro {

Causes parse_causes(std::string_view text) {
    Causes causes;
    for (const auto item : split_list(text, " ")) {
        const auto plus = item.find('+');
        const auto event = item.substr(0, plus);
        const auto word = event.substr(0, event.find_first_of("0123456789"));
        const bool is_start = same_but_for_case(event, "start");
        const bool is_got = same_but_for_case(word, "got");
        if (plus == std::string_view::npos || !(is_start || is_got || same_but_for_case(word, "sent"))) {
            throw BadInput(fmt::format("expected the likes of start+20, got3+40 or sent7+0, not {}", in_quotes(item)));
        }
        const Cycle delay = parse_integer(item.substr(plus + 1), 0, last_cycle);
        if (is_start) {
            causes.earliest = std::max(causes.earliest, delay);
            continue;
        }
        const auto message = parse_integer(event.substr(word.size()), 0, std::numeric_limits<MessageIndex>::max());
        causes.waits.push_back(
            {static_cast<MessageIndex>(message), is_got ? Wait::Until::received : Wait::Until::sent, delay});
    }
    return causes;
}

std::string as_text(const Causes& causes) {
    std::vector<std::string> items;
    if (causes.earliest > 0 || causes.waits.empty()) items.push_back(fmt::format("start+{}", causes.earliest));
    for (const auto& [message, until, delay] : causes.waits) {
        items.push_back(fmt::format("{}{}+{}", until == Wait::Until::received ? "got" : "sent", message, delay));
    }
    return fmt::to_string(fmt::join(items, " "));
}

}  // namespace ouro
