// ouro redistribute: block-cyclic schedules side by side, run by the library on the RTL.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/mpirun_arguments.hpp"
#include "cli/redistribute_arguments.hpp"
#include "cli/redistribute_results.hpp"
#include "redistribution/benchmark.hpp"
#include "support/text.hpp"
#include "workloads/redistribution/planner/baselines.hpp"

namespace ouro {
namespace {

namespace redist = redistribution;

/// A message takes about 40 bytes of memory on its way into the summary, and 500 into JSON.
constexpr redist::Count most_messages_in_text = 1 << 24;
constexpr redist::Count most_messages_in_json = 1 << 20;

constexpr auto schedule_choices = [] {
    std::array<std::string_view, redist::method_names.size() + 1> names;
    *std::copy(redist::method_names.begin(), redist::method_names.end(), names.begin()) = "all";
    return names;
}();

/// All others matter only to a run.
constexpr auto options_of_a_plan =
    std::to_array<std::string_view>({"--elements", "--ranks", "--from-block", "--to-ranks", "--to-block", "--keep",
                                     "--torus", "--mesh", "--ranks-per-node", "--mapping", "--node-file", "--schedule",
                                     "--ignore-links", "--show", "--plan-only", "--json", "--config"});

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

        for (Option& option : options.all()) {
            if (std::ranges::count(options_of_a_plan, option.name) > 0) continue;
            option.needs({[this] { return !plan_only_; }, "with --plan-only"});
        }
    }

private:
    int run() override {
        redist::Problem problem = array_.resolve();
        refuse_what_cannot_run(problem);
        MpiRun mpi_run = mpi_.resolve(problem.places(), {"redistribute"});
        if (work_ > 0 && mpi_run.mpi.cycles_per_block == 0) options.refuse({"--work"}, "when computing is free");
        if (mpi_run.network.torus.is_mesh()) options.refuse({"--ignore-links"}, "on a mesh");
        if (!ignore_links_) problem.machine = redist::machine_of(mpi_run);

        const bool with_json = options.given("--json");
        const redist::Count most_messages = with_json ? most_messages_in_json : most_messages_in_text;
        auto comparison = compare(problem, methods(), show_ ? std::optional(most_messages) : std::nullopt);
        if (!plan_only_) {
            time_schedules(comparison, {array_.element_bytes(), work_}, mpi_run,
                           [&](const MpiRun& timed) { return mpi_.run(timed); });
        }
        report(summary_of(comparison, mpi_run.network.torus.title(), work_ > 0),
               with_json ? json_of(comparison, work_ > 0) : Json());
        for (const redist::ComparedSchedule& compared : comparison.schedules) {
            if (!compared.run || compared.run->verified) continue;
            throw RunFailure(fmt::format("{} left wrong elements in the target", name_of(compared.method)));
        }
        return 0;
    }

    [[nodiscard]] bool runs_all() const { return schedule_ == redist::method_names.size(); }
    [[nodiscard]] bool runs(redist::Method method) const {
        return runs_all() || static_cast<std::size_t>(method) == schedule_;
    }

    [[nodiscard]] std::vector<redist::Method> methods() const {
        std::vector<redist::Method> chosen;
        for (std::size_t number = 0; number < redist::method_names.size(); ++number) {
            if (const auto method = static_cast<redist::Method>(number); runs(method)) chosen.push_back(method);
        }
        return chosen;
    }

    void refuse_what_cannot_run(const redist::Problem& problem) const {
        if (!runs(redist::Method::ring)) options.refuse({"--ignore-links"}, "on a schedule other than ring");
        if (!runs_all() && runs(redist::Method::walker)) {
            if (const auto reason = why_no_walker(problem)) throw BadInput("--schedule: " + *reason);
        }
        if (!plan_only_ &&
            problem.elements[0] * problem.elements[1] > redist::max_simulated_bytes / array_.element_bytes()) {
            throw BadInput(fmt::format("--elements: at most {} ({} MiB) can be simulated; --plan-only takes more",
                                       with_commas(redist::max_simulated_bytes / array_.element_bytes()),
                                       redist::max_simulated_bytes >> 20));
        }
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
