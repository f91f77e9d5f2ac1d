#include "redistribution/comparison.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "workloads/redistribution/planner/baselines.hpp"
#include "workloads/redistribution/planner/localization.hpp"

namespace ouro::redistribution {
namespace {

/// Lists steps while their messages stay within a limit.
struct StepLister {
    Count most_messages;
    Count messages = 0;

    Steps list(const Problem& problem, const Schedule& schedule, Method method) {
        Steps steps;
        for (int source = 0; source < problem.from.places(); ++source) {
            const auto sent = schedule.transfers(Side::source, source);
            steps.resize(sent.size());
            for (std::size_t k = 0; k < sent.size(); ++k) {
                if (sent[k].length == 0) continue;
                if (++messages > most_messages) {
                    throw BadInput(fmt::format("--show: the steps have more than the {} messages that can be listed",
                                               with_commas(most_messages)));
                }
                steps[method == Method::async ? 0 : k].push_back(
                    {problem.from.ranks[source], problem.to.ranks[sent[k].peer], sent[k].length});
            }
        }
        std::erase_if(steps, [](const auto& step) { return step.empty(); });
        return steps;
    }
};

}  // namespace

Comparison compare(Problem problem, std::span<const Method> methods, std::optional<Count> most_messages) {
    problem.to.ranks = localized_ranks(problem);
    Traffic traffic = traffic_of(problem);
    Comparison comparison{.problem = problem, .kept = kept_elements(problem, traffic)};
    comparison.lower_bound = lower_bound(scheduled_traffic(problem, std::move(traffic)));
    StepLister lister{most_messages.value_or(0)};
    for (const Method method : methods) {
        if (const auto reason = method == Method::walker ? why_no_walker(problem) : std::nullopt) {
            comparison.left_out.emplace_back(method, *reason);
            continue;
        }
        const Schedule schedule(problem, method);
        auto steps = most_messages ? std::optional(lister.list(problem, schedule, method)) : std::nullopt;
        comparison.schedules.push_back({method, schedule.figures(), std::move(steps)});
    }
    return comparison;
}

}  // namespace ouro::redistribution
