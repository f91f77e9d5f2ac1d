#include "diagnosis/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace ouro::diagnosis {
namespace {

constexpr std::size_t most_causes = 10;
constexpr double least_share_of_waiting = 0.02;

/// How long work takes when all nodes that have a rank share it by their speed.
double spread_cycles(const std::vector<double>& cycles, const mpi::Placement& placement) {
    double work = 0;
    double speed = 0;
    std::set<Node> nodes;
    for (int rank = 0; rank < placement.ranks(); ++rank) {
        work += cycles[rank] * placement.speed(rank);
        if (nodes.insert(placement.nodes[rank]).second) speed += placement.speed(rank);
    }
    return work / speed;
}

double speedup_from(double saving, const Moment& finish) {
    const auto cycles = static_cast<double>(finish.cycle);
    return std::max(1.0, cycles / std::max(1.0, cycles - saving));
}

Cause cause_in(const Profile::Function& function, double saving, double blame, const Moment& finish) {
    const std::vector<double>& cycles = function.cycles;
    const auto [least, most] = std::ranges::minmax(cycles);
    const double mean = std::accumulate(cycles.begin(), cycles.end(), 0.0) / static_cast<double>(cycles.size());
    const bool in_turn = most - mean < saving / 2;
    const double guilty_from = in_turn ? most / 2 : most - (most - least) / 4;
    std::vector<int> ranks;
    for (int rank = 0; rank < std::ssize(cycles); ++rank) {
        if (cycles[rank] >= guilty_from) ranks.push_back(rank);
    }
    const auto busiest = static_cast<int>(std::ranges::max_element(cycles) - cycles.begin());
    return {function.name, function.hot_site(busiest), ranks,
            in_turn,       static_cast<Cycle>(blame),  speedup_from(saving, finish)};
}

}  // namespace

void find_causes(Diagnosis& diagnosis, const Moment& finish, const Profile& profile, const Waiting& waiting,
                 const mpi::Placement& placement) {
    diagnosis.uncontended_speedup = speedup_from(finish.lead(no_contention), finish);
    diagnosis.balanced_speedup =
        speedup_from(finish.lead(no_computing) - spread_cycles(profile.cycles(), placement), finish);

    std::vector<Cause>& causes = diagnosis.causes;
    for (std::size_t index = 0; index < profile.functions().size(); ++index) {
        const Profile::Function& function = profile.functions()[index];
        const double blame = waiting.blame(without_function(index));
        if (blame <= least_share_of_waiting * static_cast<double>(diagnosis.wait_cycles)) continue;
        const double saving = finish.lead(without_function(index)) - spread_cycles(function.cycles, placement);
        causes.push_back(cause_in(function, saving, blame, finish));
        diagnosis.balanced_speedup = std::max(diagnosis.balanced_speedup, causes.back().predicted_speedup);
    }
    diagnosis.balanced = diagnosis.balanced_speedup < least_useful_speedup;
    std::ranges::stable_sort(causes, std::greater(), &Cause::wait_cycles);
    causes.resize(diagnosis.balanced ? 0 : std::min(causes.size(), most_causes));
}

}  // namespace ouro::diagnosis
