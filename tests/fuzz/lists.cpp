// Numbers, lists of nodes, ranges of cycles, a sweep's lists, and the configuration files that may hold them.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <set>

#include "cli/value_list.hpp"
#include "formats/config_file.hpp"
#include "formats/traffic_values.hpp"
#include "harness.hpp"

namespace ouro {
namespace {

const Torus torus({5, 7});

void check_nodes(std::string_view input) {
    const auto nodes = accepted([&] { return parse_destinations(input, torus, Node{3}); });
    if (!nodes) return;
    assert(!nodes->empty() && number(std::ranges::max(*nodes)) < torus.node_count());
    std::string clean;
    for (const Node node : *nodes) clean += fmt::format("{} ", number(node));
    assert(parse_nodes(clean, torus) == *nodes);
}

void check_range(std::string_view input) {
    const auto range = accepted([&] { return parse_cycle_range(input); });
    if (!range) return;
    assert(range->first <= range->second && range->second <= last_cycle);
    assert(parse_cycle_range(fmt::format("{}:{}", range->first, range->second)) == *range);
}

/// A sweep hands each value to a run as text, so the text must mean the same again.
void check_sweep_lists(std::string_view input) {
    constexpr std::size_t most = 20;
    static constexpr std::array<std::string_view, 2> names{"all", "one"};
    std::int64_t seed = 0;
    double load = 0;
    int choice = 0;
    std::string text;
    Options options;
    options.integer("--seed", seed, 0, no_limit, "");
    options.real("--load", load, 0, 1, "");
    options.choice("--port-model", choice, names, "");
    options.text("--hotspot", text, "", "");
    for (Option& option : options.all()) {
        const auto values = accepted([&] { return parse_value_list(option, input, most); });
        if (!values) continue;
        assert(!values->empty() && values->size() <= most);
        assert(std::set(values->begin(), values->end()).size() == values->size());
        assert(parse_value_list(option, fmt::to_string(fmt::join(*values, ",")), most) == *values);
    }
}

void fuzz(std::string_view input) {
    check_nodes(input);
    check_range(input);
    check_sweep_lists(input);
    if (const auto mix = accepted([&] { return parse_packet_mix(input); })) assert(!mix->empty());
    if (const auto range = accepted([&] { return parse_count_range(input, 1, 63); }))
        assert(range->first <= range->second);
    accepted([&] { return read_config_file(file_holding(input)); });
}

const Fuzzer fuzzer(fuzz);

}  // namespace
}  // namespace ouro
