#pragma once

#include <bit>
#include <cstdint>

namespace ouro {

/// A member of one of the RTL's packed structures.
struct BitField {
    std::uint64_t mask;

    [[nodiscard]] constexpr int width() const { return std::popcount(mask); }
    [[nodiscard]] constexpr std::uint32_t of(std::uint64_t record) const {
        return static_cast<std::uint32_t>((record & mask) >> std::countr_zero(mask));
    }
    /// A record that is zero but for this member.
    template <typename Value>
    [[nodiscard]] constexpr std::uint64_t operator()(Value value) const {
        return static_cast<std::uint64_t>(value) << std::countr_zero(mask) & mask;
    }
};

/// Element `index` of a packed array.
constexpr std::uint64_t element(std::uint64_t array, int index, int bits) {
    return array >> (index * bits) & ((std::uint64_t{1} << bits) - 1);
}

}  // namespace ouro
