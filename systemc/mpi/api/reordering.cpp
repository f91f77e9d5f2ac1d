#include "mpi/api/reordering.hpp"

#include "mpi/api/library_collectives.hpp"

namespace ouro::mpi {
namespace {

class Arrangement {
public:
    Arrangement(const Rank& rank, std::size_t vertices, std::span<const Edge> edges)
        : sides_(rank.settings().sides), is_mesh_(rank.settings().is_mesh), edges_at_(vertices) {
        for (const Node node : rank.nodes()) {
            places_.push_back(
                {number(node) % sides_[0], number(node) / sides_[0] % sides_[1], number(node) / sides_[0] / sides_[1]});
        }
        for (const auto& [source, destination, weight] : edges) {
            if (source == destination) continue;
            edges_at_[source].push_back({source, destination, weight});
            edges_at_[destination].push_back({destination, source, weight});
        }
    }

    [[nodiscard]] std::int64_t cost(const std::vector<int>& members) const {
        std::int64_t total = 0;
        for (std::size_t vertex = 0; vertex < members.size(); ++vertex) total += cost_at(members, vertex);
        return total;
    }

    /// In rows along `axes[0]`, of which every other runs backwards if it `snakes`.
    [[nodiscard]] std::vector<int> in_rows(std::vector<int> members, const Coordinates& axes, bool snakes) const {
        std::ranges::stable_sort(members, {}, [&](int member) {
            int position = 0;
            for (const int axis : {axes[2], axes[1], axes[0]}) {
                const int along = places_[member][axis];
                position = position * sides_[axis] + (snakes && position % 2 == 1 ? sides_[axis] - 1 - along : along);
            }
            return position;
        });
        return members;
    }

    /// Swaps pairs while that helps, within a bound on the host's time.
    void improve(std::vector<int>& members) const {
        std::int64_t budget = 20'000'000;
        for (bool has_gained = true; std::exchange(has_gained, false);) {
            for (std::size_t one = 0; one < members.size() && budget > 0; ++one) {
                for (std::size_t other = 0; other < one; ++other) {
                    const std::int64_t before = cost_at(members, one) + cost_at(members, other);
                    std::swap(members[one], members[other]);
                    const bool gains = cost_at(members, one) + cost_at(members, other) < before;
                    if (!gains) std::swap(members[one], members[other]);
                    has_gained = has_gained || gains;
                    budget -= 1 + std::ssize(edges_at_[one]) + std::ssize(edges_at_[other]);
                }
            }
        }
    }

private:
    [[nodiscard]] std::int64_t cost_at(const std::vector<int>& members, std::size_t vertex) const {
        std::int64_t total = 0;
        for (const Edge& edge : edges_at_[vertex]) {
            for (int axis = 0; axis < max_dimensions; ++axis) {
                const int apart = std::abs(places_[members[vertex]][axis] - places_[members[edge.destination]][axis]);
                total += std::int64_t{edge.weight} * (is_mesh_ ? apart : std::min(apart, sides_[axis] - apart));
            }
        }
        return total;
    }

    Coordinates sides_;
    bool is_mesh_;
    std::vector<Coordinates> places_;  ///< By rank of the run.
    std::vector<std::vector<Edge>> edges_at_;
};

}  // namespace

std::vector<int> closest_order(const Rank& rank, const Group& group, int vertices, std::span<const Edge> edges) {
    const Arrangement arrangement(rank, vertices, edges);
    std::vector<int> best(group.members().begin(), group.members().begin() + vertices);
    Coordinates axes{0, 1, 2};
    do {
        for (const bool snakes : {false, true}) {
            auto rows = arrangement.in_rows(best, axes, snakes);
            if (arrangement.cost(rows) < arrangement.cost(best)) best = std::move(rows);
        }
    } while (std::ranges::next_permutation(axes).found);
    arrangement.improve(best);
    return best;
}

std::vector<int> agreed_order(Session& session, const CommunicatorPointer& communicator, int vertices,
                              std::span<const Edge> edges, bool reorders) {
    communicator->require_one_group();
    const Group& group = *communicator->group;
    std::vector<int> members(group.members().begin(), group.members().begin() + vertices);
    if (!reorders) return members;
    if (communicator->rank == 0) members = closest_order(session.rank, group, vertices, edges);
    tell_all(session, communicator, std::as_writable_bytes(std::span(members)));
    return members;
}

}  // namespace ouro::mpi
