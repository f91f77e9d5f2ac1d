#include "formats/traffic_values.hpp"

#include <fmt/format.h>

#include <cmath>

#include "formats/values.hpp"

namespace ouro {

std::vector<MessageMix::Length> parse_packet_mix(std::string_view text) {
    std::vector<MessageMix::Length> lengths;
    double sum = 0;
    for (const auto item : split_list(text)) {
        const auto colon = item.find(':');
        if (colon == std::string_view::npos) {
            throw BadInput(fmt::format("expected FLITS:SHARE, as in '1:0.8 5:0.2', not {}", in_quotes(item)));
        }
        const auto flits = static_cast<int>(parse_integer(item.substr(0, colon), 1, max_packet_flits));
        const double share = parse_real(item.substr(colon + 1), 0, 1);
        if (share > 0) lengths.push_back({flits, share});
        sum += share;
    }
    // Three shares of 0.333 will do.
    constexpr double rounding = 0.002;
    if (std::abs(sum - 1) > rounding) throw BadInput(fmt::format("the shares add up to {:g}, not to 1", sum));
    for (auto& length : lengths) length.share /= sum;
    return lengths;
}

std::pair<int, int> parse_count_range(std::string_view text, int least, int most) {
    const auto mark = text.find_first_of(":-", 1);
    const auto first = static_cast<int>(parse_integer(text.substr(0, mark), least, most));
    if (mark == std::string_view::npos) return {first, first};
    return {first, static_cast<int>(parse_integer(text.substr(mark + 1), first, most))};
}

}  // namespace ouro
