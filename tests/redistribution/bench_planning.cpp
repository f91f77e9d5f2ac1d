// Prints the CPU time that planning takes on 1,024 ranks, as a Markdown table.
#include <fmt/format.h>

#include <ctime>

#include "redistribution/problems.hpp"
#include "workloads/redistribution/planner/schedule.hpp"

namespace ouro::redistribution {
namespace {

/// Milliseconds for all that the busiest rank does, or a dash.
std::string planning_time(const Problem& given, Method method, Keep keep) {
    const std::clock_t start = std::clock();
    try {
        const Problem problem = localized(given, keep);
        const Schedule schedule(problem, method);
        const bool alone = Schedule::has_closed_form(problem, method);
        for (int p = 0; p < (alone ? 1 : problem.from.places()); ++p) (void)schedule.transfers(Side::source, p);
        for (int q = 0; q < (alone ? 1 : problem.to.places()); ++q) (void)schedule.transfers(Side::target, q);
    } catch (const Refusal&) {
        return "-";
    }
    return fmt::format("{:.1f}", 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}

void print_row(Count Q, Count s, Count t, int power) {
    Count elements = 1;
    for (int digit = 0; digit < power; ++digit) elements *= 10;
    const Problem problem = line(1024, Q, s, t, elements);
    fmt::print("| {} to {} | {} | 1e{} ", s, t, Q, power);
    fmt::print("| {} ", planning_time(problem, Method::ring, Keep::as_placed));
    fmt::print("| {} ", planning_time(problem, Method::ring, Keep::most));
    for (const Method method : {Method::async, Method::caterpillar, Method::walker, Method::guo}) {
        fmt::print("| {} ", planning_time(problem, method, Keep::as_placed));
    }
    fmt::print("|\n");
    std::fflush(stdout);
}

}  // namespace
}  // namespace ouro::redistribution

int main() {
    using ouro::redistribution::print_row;
    fmt::print("| Blocks | Q | Elements | `ring` | `ring`, keep most | `async` | `caterpillar` | `walker` | `guo` |\n");
    fmt::print("|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    print_row(1024, 3, 5, 6);
    print_row(1024, 3, 5, 18);
    print_row(1024, 1, 64, 18);
    print_row(1024, 512, 257, 18);
    print_row(1024, 987, 610, 18);
    print_row(512, 3, 5, 18);
    print_row(1000, 3, 5, 18);
}
