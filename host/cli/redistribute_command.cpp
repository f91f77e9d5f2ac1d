// ouro redistribute: block-cyclic schedules side by side, planned here and run by the library on the RTL.
#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/command.hpp"
#include "cli/mpirun_arguments.hpp"
#include "cli/redistribute_arguments.hpp"
#include "cli/redistribute_results.hpp"
#include "support/text.hpp"
#include "workloads/redistribution/planner/baselines.hpp"
#include "workloads/redistribution/planner/contention.hpp"
#include "workloads/redistribution/planner/localization.hpp"

namespace ouro {
namespace {

namespace redist = redistribution;

/// The simulator holds each byte five times: in two arrays, two messages and the network.
constexpr redist::Count max_simulated_array_bytes = redist::Count{256} << 20;

/// The benchmark's ranks start together by sleeping for whole nanoseconds, so each must be a cycle.
constexpr double benchmark_clock_mhz = 1000;

constexpr auto schedule_choices = [] {
    std::array<std::string_view, redist::method_names.size() + 1> names;
    *std::copy(redist::method_names.begin(), redist::method_names.end(), names.begin()) = "all";
    return names;
}();

redist::Machine machine_of(const MpiRun& run) {
    const Torus& torus = run.network.torus;
    redist::Machine machine{{torus.side(0), torus.side(1), torus.side(2)}};
    for (const Node node : run.mpi.placement.nodes) machine.nodes.push_back(number(node));
    return machine;
}

/// Takes in the lines that workloads/redistribution/benchmark prints.
void read_benchmark_output(const std::string& output, ScheduleComparison& comparison) {
    std::istringstream lines(output);
    const auto cycles = [&] {
        double seconds = 0;
        lines >> seconds;
        return static_cast<Cycle>(std::llround(seconds * benchmark_clock_mhz * 1e6));
    };
    const auto [rows, columns] = comparison.problem.elements;
    for (ComparedSchedule& compared : comparison.schedules) {
        redist::Count right = 0;
        lines >> right >> compared.kept;
        compared.run = {right == rows * columns, cycles(), cycles(), cycles()};
        if (!lines) throw RunFailure(fmt::format("the ranks gave no result for {}", name_of(compared.method)));
    }
}

class RedistributeCommand : public Command {
public:
    RedistributeCommand() {
        options.heading("Schedules");
        options.choice("--schedule", schedule_, schedule_choices, "Which to run");
        options.flag("--ignore-links", ignore_links_, "Do not arrange ring's steps for the torus");
        options.integer("--work", work_, 0, 10'000,
                        "Also time so many rounds of work on each element, with and without overlap");
        options.flag("--show", show_, "Print the steps");
        options.flag("--plan-only", plan_only_, "Run nothing, which allows up to 2^60 elements");
    }

private:
    int run() override {
        redist::Problem problem = array_.resolve();
        refuse_what_cannot_run(problem);
        MpiRun mpi_run = mpi_.resolve(problem.places(), {"redistribute"});
        if (work_ > 0 && mpi_run.mpi.cycles_per_block == 0) options.refuse({"--work"}, "when computing is free");
        if (!ignore_links_ && problem.places() <= redist::max_places_arranged) problem.machine = machine_of(mpi_run);

        ScheduleComparison comparison = plan(problem);
        comparison.torus = mpi_run.network.torus.name();
        if (!plan_only_) {
            add_benchmark_arguments(comparison, mpi_run.mpi.arguments);
            mpi_run.captures_output = true;
            mpi_run.mpi.clock_mhz = benchmark_clock_mhz;
            read_benchmark_output(mpi_.run(mpi_run).output, comparison);
        }
        report(summary_of(comparison), options.given("--json") ? json_of(comparison) : Json());
        for (const ComparedSchedule& compared : comparison.schedules) {
            if (!compared.run || compared.run->verified) continue;
            throw RunFailure(fmt::format("{} left wrong elements in the target", name_of(compared.method)));
        }
        return 0;
    }

    [[nodiscard]] bool runs_all() const { return schedule_ == redist::method_names.size(); }
    [[nodiscard]] bool runs(redist::Method method) const {
        return runs_all() || static_cast<std::size_t>(method) == schedule_;
    }

    void refuse_what_cannot_run(const redist::Problem& problem) const {
        if (!runs(redist::Method::ring)) options.refuse({"--ignore-links"}, "on a schedule other than ring");
        try {
            if (!runs_all() && runs(redist::Method::walker)) check_walker_applies(problem);
        } catch (const redist::Refusal& refusal) {
            throw BadInput(fmt::format("--schedule: {}", refusal.what()));
        }
        if (plan_only_) {
            for (const Option& option : options.all()) {
                if (option.kind == Option::Kind::output && option.name != "--json")
                    options.refuse({option.name}, "with --plan-only");
            }
            options.refuse({"--work", "--element-bytes", "--cycles-per-block", "--overhead", "--eager-limit",
                            "--vc-depth", "--port-model", "--max-cycles"},
                           "with --plan-only");
        } else if (problem.elements[0] * problem.elements[1] > max_simulated_array_bytes / array_.element_bytes()) {
            throw BadInput(fmt::format("--elements: at most {} ({} MiB) can be simulated; --plan-only takes more",
                                       with_commas(max_simulated_array_bytes / array_.element_bytes()),
                                       max_simulated_array_bytes >> 20));
        }
    }

    [[nodiscard]] ScheduleComparison plan(redist::Problem problem) const {
        problem.to.ranks = localized_ranks(problem);
        redist::Traffic traffic = traffic_of(problem);
        const redist::Count kept = kept_elements(problem, traffic);
        ScheduleComparison comparison{
            .problem = problem,
            .lower_bound = redist::lower_bound(scheduled_traffic(problem, std::move(traffic))),
            .with_work = work_ > 0,
            .with_steps = show_};
        for (std::size_t number = 0; number < redist::method_names.size(); ++number) {
            const auto method = static_cast<redist::Method>(number);
            if (!runs(method)) continue;
            try {
                redist::Schedule schedule(problem, method);
                const redist::Figures figures = schedule.figures();
                comparison.schedules.push_back({method, std::move(schedule), figures, kept});
            } catch (const redist::Refusal& refusal) {
                comparison.left_out.emplace_back(method, refusal.what());
            }
        }
        return comparison;
    }

    /// In the order that workloads/redistribution/benchmark reads them.
    void add_benchmark_arguments(const ScheduleComparison& comparison, std::vector<std::string>& words) const {
        const auto add = [&](auto... numbers) { (words.push_back(std::to_string(numbers)), ...); };
        const redist::Problem& problem = comparison.problem;
        add(problem.elements[0], problem.elements[1], array_.element_bytes());
        for (const auto& [rows, columns] : {problem.from.axes, problem.to.axes}) {
            add(rows.block, columns.block, rows.places, columns.places);
        }
        unsigned methods = 0;
        for (const ComparedSchedule& compared : comparison.schedules)
            methods |= 1U << static_cast<int>(compared.method);
        add(static_cast<int>(problem.keep), problem.kept_element, work_, methods);
        for (const int side : problem.machine.sides) add(problem.machine.nodes.empty() ? 0 : side);
        for (const int node : problem.machine.nodes) add(node);
    }

    RedistributeArguments array_{options};
    MpirunArguments mpi_{options};
    std::size_t schedule_ = 0;
    bool ignore_links_ = false;
    int work_ = 0;
    bool show_ = false;
    bool plan_only_ = false;
};

const Registration<RedistributeCommand> redistribute_registration({
    .name = "redistribute",
    .summary = "Move a block-cyclic array to another layout, and compare the schedules",
    .examples =
        "ouro redistribute --ranks 16 --from-block 3 --to-block 5 --elements 24000 --schedule all\n"
        "ouro redistribute --ranks 4x4 --to-ranks 2x8 --from-block 32x32 --to-block 8x8 --elements 500x300 --keep most",
});

}  // namespace
}  // namespace ouro
