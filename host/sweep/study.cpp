#include "sweep/study.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace ouro {

std::string Study::label(const Curve& curve, const SweepAxis* without) const {
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        const auto& axis = axes[index];
        if (!axis.varies() || &axis == without || curve.values[index].empty()) continue;
        parts.push_back(axis.key + ' ' + curve.values[index]);
    }
    return parts.empty() ? "torus " + curve.torus.name() : fmt::to_string(fmt::join(parts, ", "));
}

std::string Study::label(const Curve& curve, const LoadPoint& point) const {
    return point.load ? fmt::format("{}, load {}", label(curve), *point.load) : label(curve);
}

std::vector<std::string> Study::arguments(const Curve& curve, const LoadPoint& point) const {
    std::vector<std::string> words;
    const auto add = [&](std::string_view key, const std::string& value) {
        words.insert(words.end(), {fmt::format("--{}", key), value});
    };
    for (std::size_t index = 0; index < axes.size(); ++index) {
        const auto& axis = axes[index];
        const auto& value = curve.values[index];
        if (value.empty() || (point.window && (axis.key == "cycles" || axis.key == "max-cycles"))) continue;
        // A launcher may start the run in another folder.
        add(axis.key, axis.names_files ? std::filesystem::absolute(value).string() : value);
    }
    if (point.load) add("load", fmt::to_string(*point.load));
    if (point.window) add("cycles", fmt::to_string(*point.window));
    return words;
}

}  // namespace ouro
