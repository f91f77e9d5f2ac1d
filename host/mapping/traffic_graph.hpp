#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ouro::mapping {

/// Over all pairs of ranks. It keeps the hop-bytes of any mapping within 63 bits.
inline constexpr std::int64_t max_total_bytes = 100'000'000'000'000'000;

struct Exchange {
    int source;
    int destination;
    std::int64_t bytes;
};

struct Partner {
    int rank;
    std::int64_t bytes;
};

/// The bytes between each two ranks, both ways together.
class TrafficGraph {
public:
    /// Exchanges of one pair add up. Those of a rank with itself, and empty ones, are left out.
    TrafficGraph(int ranks, std::vector<Exchange> exchanges);

    [[nodiscard]] int ranks() const { return static_cast<int>(partners_.size()); }
    /// Each pair once, heaviest first.
    [[nodiscard]] const std::vector<Exchange>& pairs() const { return pairs_; }
    /// By rank.
    [[nodiscard]] std::span<const Partner> partners(int rank) const { return partners_[rank]; }
    [[nodiscard]] std::int64_t total_bytes() const;
    /// The same ranks, with no more than the first `count` pairs.
    [[nodiscard]] TrafficGraph heaviest(std::size_t count) const;

private:
    std::vector<Exchange> pairs_;
    std::vector<std::vector<Partner>> partners_;
};

}  // namespace ouro::mapping
