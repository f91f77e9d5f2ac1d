#include "workloads/redistribution/planner/traffic.hpp"

#include <numeric>

namespace ouro::redistribution {
namespace {

/// Arithmetic modulo 2^64. Sums overflow on the way, but the counts that come of them fit, and so are exact.
using Wrapping = std::uint64_t;

/// 1 + 2 + ... + n.
Wrapping triangle(Wrapping n) {
    return (n + 1) / 2 * (n | 1U);
}

/// Counting all pairs is little but division, which many processors do several times faster in 32 bits.
Wrapping quotient(Wrapping dividend, Wrapping divisor) {
    if ((dividend | divisor) >> 32U != 0) return dividend / divisor;
    return static_cast<std::uint32_t>(dividend) / static_cast<std::uint32_t>(divisor);
}

/// Sums over k of f, k * f and triangle(f).
struct FloorSums {
    Wrapping plain = 0;
    Wrapping weighted = 0;
    Wrapping triangles = 0;
};

/// For f = floor((slope * k + start) / divisor) and k below `terms`, in as many rounds as Euclid's algorithm.
FloorSums floor_sums(Wrapping slope, Wrapping start, Wrapping divisor, Wrapping terms) {
    if (terms == 0) return {};
    const Wrapping last = terms - 1;
    const Wrapping a = quotient(slope, divisor);
    const Wrapping b = quotient(start, divisor);
    slope -= a * divisor;
    start -= b * divisor;

    // f = a * k + b + rest. The lattice points under `rest` are counted by rows instead of columns.
    const Wrapping height = quotient(slope * last + start, divisor);
    const FloorSums rows = floor_sums(divisor, divisor - start - 1, slope, height);
    const FloorSums rest{last * height - rows.plain, height * triangle(last) - rows.triangles,
                         last * triangle(height) - rows.weighted - rows.plain};

    constexpr Wrapping one_third = 0xAAAA'AAAA'AAAA'AAABU;
    const Wrapping pairs = triangle(last);
    const Wrapping triples = pairs * (last - 1) * one_third;
    return {rest.plain + a * pairs + b * terms, rest.weighted + a * (2 * triples + pairs) + b * pairs,
            rest.triangles + a * rest.weighted + b * rest.plain + a * a * triples + (triangle(a) + a * b) * pairs +
                triangle(b) * terms};
}

/// For each q up to other.places: the elements that lie on a place of `own` below p and on one of `other` below q,
/// but for terms that depend on p alone or q alone. Those cancel in `between`.
std::vector<Wrapping> corners(Count elements, const Cyclic& own, int p, const Cyclic& other) {
    const Count rounds = elements / own.round();
    const Count end = std::min(elements, rounds * own.round() + p * own.block);
    std::vector<Wrapping> row(other.places + 1);
    for (int q = 0; q <= other.places; ++q) {
        const Count width = q * other.block;
        const Wrapping start = p * own.block + other.round() - width;
        const FloorSums sums = floor_sums(own.round(), start, other.round(), rounds);
        const Wrapping whole_rounds = other.round() * sums.triangles - own.round() * sums.weighted - start * sums.plain;
        row[q] = whole_rounds + end / other.round() * width + std::min(end % other.round(), width);
    }
    return row;
}

std::vector<Count> between(const std::vector<Wrapping>& low, const std::vector<Wrapping>& high) {
    std::vector<Count> counts(low.size() - 1);
    for (std::size_t q = 0; q < counts.size(); ++q) {
        counts[q] = static_cast<Count>(high[q + 1] - high[q] - low[q + 1] + low[q]);
    }
    return counts;
}

std::vector<std::vector<Count>> traffic_along(Count elements, const Cyclic& from, const Cyclic& to) {
    std::vector<std::vector<Count>> counts;
    auto low = corners(elements, from, 0, to);
    for (int p = 1; p <= from.places; ++p) {
        auto high = corners(elements, from, p, to);
        counts.push_back(between(low, high));
        low = std::move(high);
    }
    return counts;
}

std::vector<Count> outer_product(const std::vector<Count>& rows, const std::vector<Count>& columns) {
    std::vector<Count> products;
    products.reserve(rows.size() * columns.size());
    for (const Count row : rows) {
        for (const Count column : columns) products.push_back(row * column);
    }
    return products;
}

}  // namespace

Traffic traffic_of(const Problem& problem) {
    const auto rows = traffic_along(problem.elements[0], problem.from.axes[0], problem.to.axes[0]);
    const auto columns = traffic_along(problem.elements[1], problem.from.axes[1], problem.to.axes[1]);
    Traffic traffic;
    for (const auto& row : rows) {
        for (const auto& column : columns) traffic.push_back(outer_product(row, column));
    }
    traffic.resize(problem.places());
    for (auto& sent : traffic) sent.resize(problem.places());
    return traffic;
}

Count lower_bound(const Traffic& traffic) {
    Count most = 0;
    std::vector<Count> received(traffic.size());
    for (const auto& sent : traffic) {
        most = std::max(most, std::reduce(sent.begin(), sent.end()));
        for (std::size_t target = 0; target < sent.size(); ++target) received[target] += sent[target];
    }
    return std::max(most, *std::max_element(received.begin(), received.end()));
}

std::vector<Count> shared_along(Count elements, const Cyclic& own, int place, const Cyclic& other) {
    return between(corners(elements, own, place, other), corners(elements, own, place + 1, other));
}

std::vector<Count> shared_with(const Extents& elements, const Layout& own, int place, const Layout& other) {
    const auto [row, column] = own.coordinates(place);
    return outer_product(shared_along(elements[0], own.axes[0], row, other.axes[0]),
                         shared_along(elements[1], own.axes[1], column, other.axes[1]));
}

std::optional<Problem> one_period(const Problem& problem) {
    Problem period = problem;
    Count room = max_elements;
    for (const int axis : {0, 1}) {
        Cyclic& from = period.from.axes[axis];
        Cyclic& to = period.to.axes[axis];
        const Count piece = std::gcd(from.block, to.block);
        from.block /= piece;
        to.block /= piece;
        const Count rounds = to.round() / std::gcd(from.round(), to.round());
        if (rounds > room / from.round()) return std::nullopt;
        period.elements[axis] = rounds * from.round();
        room /= period.elements[axis];
    }
    return period;
}

}  // namespace ouro::redistribution
