#include "sweep/combinations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

/// The last axis turns fastest.
std::vector<std::string> combination(const std::vector<SweepAxis>& axes, std::size_t number) {
    std::vector<std::string> values(axes.size());
    for (std::size_t index = axes.size(); index-- > 0; number /= axes[index].values.size()) {
        values[index] = axes[index].values[number % axes[index].values.size()];
    }
    return values;
}

std::size_t count_combinations(const Study& study) {
    std::size_t count = 1;
    for (const auto& axis : study.axes) count = std::min(count * axis.values.size(), most_combinations + 1);
    if (count * std::max<std::size_t>(study.loads.size(), 1) > most_combinations) {
        throw BadInput(
            fmt::format("the lists make more than {}; split the study", counted(most_combinations, "combination")));
    }
    return count;
}

}  // namespace

std::vector<IdleAxis> add_every_curve(Study& study, const Examine& examine) {
    std::map<std::size_t, IdleAxis> idle_somewhere;
    std::set<std::vector<std::string>> seen;
    for (std::size_t number = 0, count = count_combinations(study); number < count; ++number) {
        for (auto values = combination(study.axes, number); seen.insert(values).second;) {
            auto verdict = examine(values);
            if (auto* curve = std::get_if<Curve>(&verdict)) {
                study.curves.push_back(std::move(*curve));
                break;
            }
            const auto& idle = std::get<IdleAxis>(verdict);
            const std::size_t axis = std::ranges::find(study.axes, idle.key, &SweepAxis::key) - study.axes.begin();
            if (axis == study.axes.size()) throw BadInput(idle.why);
            idle_somewhere.emplace(axis, idle);
            values[axis].clear();
        }
    }
    std::vector<IdleAxis> idle_everywhere;
    for (const auto& idle : idle_somewhere) {
        const auto lacks_it = [&](const Curve& curve) { return curve.values[idle.first].empty(); };
        if (std::ranges::all_of(study.curves, lacks_it)) idle_everywhere.push_back(idle.second);
    }
    return idle_everywhere;
}

}  // namespace ouro
