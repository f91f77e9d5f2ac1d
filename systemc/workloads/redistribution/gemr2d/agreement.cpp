#include "workloads/redistribution/gemr2d/agreement.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <functional>
#include <span>
#include <string_view>
#include <utility>

namespace ouro::redistribution::gemr2d {
namespace {

constexpr int unknown = INT_MIN;

/// A number that the ranks who know it must agree on. The maximum of both members over all ranks shows if they do.
struct Claim {
    int highest = unknown;
    int lowest_negated = unknown;

    static Claim of(int value) { return {value, ~value}; }
    [[nodiscard]] int lowest() const { return ~lowest_negated; }
    [[nodiscard]] bool is_made() const { return highest != unknown; }
};

struct AxisClaims {
    Claim places, block, first_place, start;
};

struct Claims {
    Claim faulty_rank;
    std::array<Claim, 2> extents;
    std::array<std::array<AxisClaims, 2>, 2> matrices;
};

constexpr std::size_t ints_in_claims = sizeof(Claims) / sizeof(int);

/// The claims, and then each rank's place in A's grid and each rank's in B's.
std::vector<int> contribution_of(const Call& call, bool is_faulty) {
    Claims claims{is_faulty ? Claim::of(call.rank) : Claim(), {Claim::of(call.extents[0]), Claim::of(call.extents[1])}};
    std::vector<int> numbers(ints_in_claims + 2 * static_cast<std::size_t>(call.rank_count), nobody);
    for (const int matrix : {0, 1}) {
        const auto& holding = call.matrices[matrix];
        if (!holding) continue;
        for (const int index : {0, 1}) {
            const Axis& axis = holding->axes[index];
            claims.matrices[matrix][index] = {Claim::of(axis.places), Claim::of(axis.block),
                                              Claim::of(axis.first_place), Claim::of(axis.start)};
        }
        numbers[ints_in_claims + static_cast<std::size_t>(matrix * call.rank_count + call.rank)] =
            holding->coordinates[0] * holding->axes[1].places + holding->coordinates[1];
    }
    std::ranges::copy(std::bit_cast<std::array<int, ints_in_claims>>(claims), numbers.begin());
    return numbers;
}

int settled(const Claim& claim, std::string_view name, std::string_view matrix = "", int counted_from = 0) {
    if (claim.lowest() == claim.highest) return claim.highest;
    throw BadCall{std::string(name) + std::string(matrix) + " is " + std::to_string(claim.lowest() + counted_from) +
                  " on one rank and " + std::to_string(claim.highest + counted_from) + " on another"};
}

Distribution distribution_of(char letter, const std::array<AxisClaims, 2>& claims, std::span<const int> places) {
    const std::string name(1, letter);
    if (!claims[0].places.is_made()) throw BadCall{"no rank is in the grid that CTXT_" + name + " names"};
    Distribution distribution;
    for (const int index : {0, 1}) {
        const AxisNames& names = axis_names[index];
        distribution.axes[index] = {settled(claims[index].places, names.places, name),
                                    settled(claims[index].block, names.block, name),
                                    settled(claims[index].first_place, names.first_place, name),
                                    settled(claims[index].start, names.start, name, 1)};
    }
    const int columns = distribution.axes[1].places;
    const auto place_name = [&](std::ptrdiff_t place) {
        return "row " + std::to_string(place / columns) + ", column " + std::to_string(place % columns) + " of " +
               name + "'s grid";
    };
    distribution.ranks.assign(static_cast<std::size_t>(distribution.axes[0].places) * columns, nobody);
    for (int rank = 0; rank < std::ssize(places); ++rank) {
        if (places[rank] == nobody || std::exchange(distribution.ranks[places[rank]], rank) == nobody) continue;
        throw BadCall{"two ranks are at " + place_name(places[rank]) + ", so CTXT_" + name + " names two grids"};
    }
    if (const auto empty = std::ranges::find(distribution.ranks, nobody); empty != distribution.ranks.end()) {
        throw BadCall{"the rank at " + place_name(empty - distribution.ranks.begin()) +
                      " is not in the last argument's context, or has another CTXT_" + name};
    }
    return distribution;
}

}  // namespace

Agreement agree(const Call& call, const std::optional<BadCall>& fault, MPI_Comm comm) {
    std::vector<int> numbers = contribution_of(call, fault.has_value());
    MPI_Allreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()), MPI_INT, MPI_MAX, comm);
    std::array<int, ints_in_claims> first_numbers{};
    std::copy_n(numbers.begin(), ints_in_claims, first_numbers.begin());
    const auto claims = std::bit_cast<Claims>(first_numbers);
    if (claims.faulty_rank.is_made()) {
        if (fault && claims.faulty_rank.lowest() == call.rank) throw BadCall(*fault);
        throw BadCallElsewhere();
    }
    try {
        settled(claims.extents[0], "M");
        settled(claims.extents[1], "N");
        const auto places = std::span(numbers).subspan(ints_in_claims);
        const std::string_view bytes(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(int));
        return {distribution_of(matrix_names[0], claims.matrices[0], places.first(call.rank_count)),
                distribution_of(matrix_names[1], claims.matrices[1], places.last(call.rank_count)),
                static_cast<std::int64_t>(std::hash<std::string_view>()(bytes) | 1U)};
    } catch (const BadCall&) {
        if (call.rank == 0) throw;
        throw BadCallElsewhere();
    }
}

}  // namespace ouro::redistribution::gemr2d
