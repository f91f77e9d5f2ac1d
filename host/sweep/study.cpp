#include "sweep/study.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ouro {

std::string Study::label(const Curve& curve, const SweepAxis* without) const {
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        const auto& axis = axes[index];
        if (!axis.varies() || &axis == without || curve.values[index].empty()) continue;
        parts.push_back(axis.key + ' ' + curve.values[index]);
    }
    return parts.empty() ? curve.torus.kind() + " " + curve.torus.name() : fmt::to_string(fmt::join(parts, ", "));
}

std::string Study::label(const Curve& curve, const LoadPoint& point) const {
    return point.load ? fmt::format("{}, load {}", label(curve), *point.load) : label(curve);
}

std::vector<std::string> Study::arguments(const Curve& curve, const LoadPoint& point,
                                          const std::map<std::string, std::string>& copies) const {
    std::vector<std::string> words;
    const auto add = [&](std::string_view key, const std::string& value) {
        if (!value.empty()) words.insert(words.end(), {fmt::format("--{}", key), value});
    };
    for (std::size_t index = 0; index < axes.size(); ++index) {
        const auto& axis = axes[index];
        const auto& value = curve.values[index];
        const auto is_replaced = [&](const auto& option) { return option.first == axis.key; };
        if (value.empty() || std::ranges::any_of(point.options, is_replaced)) continue;
        add(axis.key, axis.names_files ? copies.at(value) : value);
    }
    if (point.load) add("load", fmt::to_string(*point.load));
    for (const auto& [key, value] : point.options) add(key, value);
    return words;
}

std::vector<const Curve*> Study::curves_at(const std::vector<std::size_t>& indices) const {
    std::vector<const Curve*> chosen;
    chosen.reserve(indices.size());
    for (const std::size_t index : indices) chosen.push_back(&curves[index]);
    return chosen;
}

Curve curve_for(std::vector<std::string> values, const TrafficRun& run, const RunLength& length,
                const std::optional<PatternOptions>& pattern) {
    Curve curve{std::move(values), run.network.torus};
    curve.fabric = run.network.fabric;
    if (!pattern) return curve;
    const auto& traffic = std::get<SyntheticOptions>(run.traffic);
    const MessageMix& mix = traffic.mix;
    curve.generators = {mix.mean_flits(), mix.mean_copies(), traffic.burst.value_or(1), length.precision,
                        length.window ? std::nullopt : std::optional(length.flit_hop_limit)};
    const bool is_plain =
        !traffic.burst && !traffic.closed_loop && mix.multicast_fraction == 0 && mix.lengths.size() == 1;
    if (pattern->name != "local" || !is_plain || !has_modelled_links(run.network)) return curve;
    curve.model = ModelOptions{run.network.torus,      pattern->local_fraction,     pattern->local_radius,
                               mix.longest(),          run.network.fabric.vc_depth, run.network.port_model,
                               run.network.fabric.vcs, run.network.fabric.routing};
    return curve;
}

}  // namespace ouro
