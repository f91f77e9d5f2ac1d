#include "redistribution/benchmark.hpp"

#include <algorithm>

#include "support/errors.hpp"
#include "workloads/redistribution/planner/contention.hpp"

namespace ouro::redistribution {
namespace {

/// The benchmark's ranks start together by sleeping for whole nanoseconds, so each must be a cycle.
constexpr double benchmark_clock_mhz = 1000;

/// Times the phases that ranks mark with MPI_Pcontrol, each from the first rank's start to the last one's end.
class Stopwatch : public mpi::MpiObserver {
public:
    explicit Stopwatch(int ranks) : begun_(ranks) {}

    void phase_changed(Cycle cycle, int rank, bool is_watched) override {
        if (is_watched && ++begun_[rank] > phases_.size()) phases_.push_back({cycle, cycle});
        if (begun_[rank] == 0) return;
        Phase& phase = phases_[begun_[rank] - 1];
        phase = {std::min(phase.start, cycle), std::max(phase.end, cycle)};
    }

    [[nodiscard]] std::size_t phases() const { return phases_.size(); }
    [[nodiscard]] Cycle cycles(std::size_t phase) const { return phases_[phase].end - phases_[phase].start; }

private:
    struct Phase {
        Cycle start;
        Cycle end;
    };

    std::vector<std::size_t> begun_;
    std::vector<Phase> phases_;
};

int bit_of(Method method) {
    return 1 << static_cast<int>(method);
}

/// In the order that the benchmark reads them.
void add_arguments(const Comparison& comparison, const Benchmark& benchmark, std::vector<std::string>& words) {
    const auto add = [&](auto... numbers) { (words.push_back(std::to_string(numbers)), ...); };
    const Problem& problem = comparison.problem;
    add(problem.elements[0], problem.elements[1], benchmark.element_bytes);
    for (const auto& [rows, columns] : {problem.from.axes, problem.to.axes}) {
        add(rows.block, columns.block, rows.places, columns.places);
    }
    int methods = 0;
    for (const ComparedSchedule& compared : comparison.schedules) methods |= bit_of(compared.method);
    add(static_cast<int>(problem.keep), problem.kept_element, comparison.kept, benchmark.work, methods);
    for (const int side : problem.machine.sides) add(problem.machine.nodes.empty() ? 0 : side);
    for (const int node : problem.machine.nodes) add(node);
}

}  // namespace

Machine machine_of(const MpiRun& run) {
    if (run.mpi.placement.ranks() > max_places_arranged) return {};
    const Torus& torus = run.network.torus;
    if (torus.is_mesh()) return {};  // The planner's routes wrap.
    Machine machine{{torus.side(0), torus.side(1), torus.side(2)}};
    for (const Node node : run.mpi.placement.nodes) machine.nodes.push_back(number(node));
    return machine;
}

void time_schedules(Comparison& comparison, const Benchmark& benchmark, MpiRun run,
                    const std::function<MpiResult(const MpiRun&)>& simulate_run) {
    Stopwatch stopwatch(run.mpi.placement.ranks());
    run.observers.push_back(&stopwatch);
    run.mpi.clock_mhz = benchmark_clock_mhz;
    add_arguments(comparison, benchmark, run.mpi.arguments);
    const int wrong_schedules = simulate_run(run).exit_code;

    const bool has_work = benchmark.work > 0;
    if (stopwatch.phases() != comparison.schedules.size() * (has_work ? 3 : 1)) {
        throw RunFailure("the ranks did not run every schedule");
    }
    std::size_t phase = 0;
    for (ComparedSchedule& compared : comparison.schedules) {
        Timing& timing = compared.run.emplace();
        timing.verified = (wrong_schedules & bit_of(compared.method)) == 0;
        timing.cycles = stopwatch.cycles(phase++);
        if (!has_work) continue;
        timing.serial_cycles = stopwatch.cycles(phase++);
        timing.overlapped_cycles = stopwatch.cycles(phase++);
    }
}

}  // namespace ouro::redistribution
