#include "mapping/annealing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "mapping/hop_table.hpp"
#include "mapping/occupancy.hpp"

namespace ouro::mapping {
namespace {

/// The root of the summed squares of a rank's traffic, averaged over the ranks that have any.
double typical_step_cost(const TrafficGraph& traffic) {
    double sum = 0;
    int talkers = 0;
    for (int rank = 0; rank < traffic.ranks(); ++rank) {
        double squares = 0;
        for (const Partner& partner : traffic.partners(rank)) {
            squares += static_cast<double>(partner.bytes) * static_cast<double>(partner.bytes);
        }
        sum += std::sqrt(squares);
        if (squares > 0) ++talkers;
    }
    return sum / std::max(talkers, 1);
}

/// Slowly down to where the heavy pairs are frozen, then fast, for the light ones.
std::vector<double> temperatures(const TrafficGraph& traffic, double heat) {
    constexpr double frozen = 0.08;
    const double unit = typical_step_cost(traffic);
    std::vector<double> falling{heat * unit};
    while (falling.back() > frozen * unit) falling.push_back(0.97 * falling.back());
    for (int halving = 0; halving < 6; ++halving) falling.push_back(falling.back() / 2);
    falling.push_back(0);
    return falling;
}

/// About -log2 of a random fraction, without the logarithm, whose last digit differs between libraries.
double exponential_draw(Random& random) {
    const std::uint64_t bits = random.bits();
    return std::countl_zero(bits) + static_cast<double>(bits & 0xFFFF) * 0x1p-16;
}

class Annealer {
public:
    Annealer(const Problem& problem, const Mapping& start, double load_limit, Random& random)
        : problem_(problem),
          table_(problem.torus),
          occupancy_(problem, load_limit),
          random_(random),
          cost_(table_.hop_bytes(problem.traffic, start)) {
        for (int rank = 0; rank < problem.ranks(); ++rank) occupancy_.place(rank, start[rank]);
    }

    [[nodiscard]] const Mapping& mapping() const { return occupancy_.mapping(); }
    [[nodiscard]] std::int64_t cost() const { return cost_; }

    void hold_at(double temperature, std::int64_t steps) {
        temperature_ = temperature;
        for (steps_left_ += steps; steps_left_ > 0; steps_left_ -= steps_to_draw_a_move) try_a_move();
    }

private:
    static constexpr int steps_to_draw_a_move = 16;

    void try_a_move() {
        const int rank = random_.below(problem_.ranks());
        const Node from = mapping()[rank];
        const Node to = draw_node_for(rank);
        if (to == from) return;
        const auto& residents = occupancy_.ranks_on(to);
        const int count = static_cast<int>(residents.size());
        const int company = static_cast<int>(occupancy_.ranks_on(from).size());
        // Ranks that belong together would never move one by one.
        if (company > 1 && random_.below(4 * company) == 0) return try_swapping_nodes(from, to);
        const int slot = random_.below(occupancy_.free_slots(to) > 0 ? count + 1 : count);
        if (slot < count) return try_swapping_ranks(rank, residents[slot]);
        if (occupancy_.admits(to, rank) && accept(rise(rank, to, [](int) { return false; }))) occupancy_.move(rank, to);
    }

    /// Mostly next to the rank or to a partner of it, where a move is likeliest to pay.
    Node draw_node_for(int rank) {
        const Torus& torus = problem_.torus;
        const auto partners = problem_.traffic.partners(rank);
        const int kind = random_.below(16);
        if (kind == 0 || partners.empty()) return torus.nodes()[random_.below(torus.node_count())];
        const int near = kind < 4 ? rank : partners[random_.below(static_cast<int>(partners.size()))].rank;
        const int port = random_.below(torus.ports() + 1);
        return port == torus.ports() ? mapping()[near] : torus.neighbour(mapping()[near], static_cast<Port>(port));
    }

    void try_swapping_ranks(int one, int other) {
        const Node here = mapping()[one];
        const Node there = mapping()[other];
        const double work = problem_.work[one] - problem_.work[other];
        if (!occupancy_.has_room(there, 0, work) || !occupancy_.has_room(here, 0, -work)) return;
        const auto moves_too = [&](int rank) { return rank == one || rank == other; };
        if (!accept(rise(one, there, moves_too) + rise(other, here, moves_too))) return;
        occupancy_.move(one, there);
        occupancy_.move(other, here);
    }

    void try_swapping_nodes(Node here, Node there) {
        const std::vector<int> going = occupancy_.ranks_on(here);
        const std::vector<int> coming = occupancy_.ranks_on(there);
        const int ranks = static_cast<int>(std::ssize(going) - std::ssize(coming));
        const double work = occupancy_.work_on(here) - occupancy_.work_on(there);
        if (!occupancy_.has_room(there, ranks, work) || !occupancy_.has_room(here, -ranks, -work)) return;
        const auto moves_too = [&](int rank) { return mapping()[rank] == here || mapping()[rank] == there; };
        std::int64_t total = 0;
        for (const int rank : going) total += rise(rank, there, moves_too);
        for (const int rank : coming) total += rise(rank, here, moves_too);
        if (!accept(total)) return;
        for (const int rank : going) occupancy_.move(rank, there);
        for (const int rank : coming) occupancy_.move(rank, here);
    }

    /// The hop-bytes that moving `rank` adds. Partners that move too stay as far away as they were.
    template <typename MovesToo>
    std::int64_t rise(int rank, Node to, const MovesToo& moves_too) {
        const auto partners = problem_.traffic.partners(rank);
        const Node from = mapping()[rank];
        std::int64_t sum = 0;
        for (const Partner& partner : partners) {
            const Node node = mapping()[partner.rank];
            if (!moves_too(partner.rank)) sum += partner.bytes * (table_.hops(to, node) - table_.hops(from, node));
        }
        steps_left_ -= std::ssize(partners);
        return sum;
    }

    bool accept(std::int64_t rise_in_cost) {
        if (static_cast<double>(rise_in_cost) > temperature_ * exponential_draw(random_)) return false;
        cost_ += rise_in_cost;
        return true;
    }

    const Problem& problem_;
    const HopTable table_;
    Occupancy occupancy_;
    Random& random_;
    std::int64_t cost_;
    double temperature_ = 0;
    std::int64_t steps_left_ = 0;
};

}  // namespace

Mapping anneal(const Problem& problem, const Mapping& start, double load_limit, Cooling cooling, Random& random,
               const std::function<void(std::int64_t)>& spent) {
    Annealer annealer(problem, start, load_limit, random);
    Mapping best = start;
    std::int64_t least = annealer.cost();
    const auto schedule = temperatures(problem.traffic, cooling.heat);
    const std::int64_t steps = cooling.steps / std::ssize(schedule);
    for (const double temperature : schedule) {
        annealer.hold_at(temperature, steps);
        spent(steps);
        if (annealer.cost() >= least) continue;
        least = annealer.cost();
        best = annealer.mapping();
    }
    return best;
}

}  // namespace ouro::mapping
