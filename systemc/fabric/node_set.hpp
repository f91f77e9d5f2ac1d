#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "topology/torus.hpp"

namespace ouro {

/// A set of nodes, as bits.
class NodeSet {
public:
    static constexpr int word_bits = 64;

    explicit NodeSet(int nodes) : words_((nodes + word_bits - 1) / word_bits) {}

    void add(Node node, bool really = true) {
        const unsigned bit = number(node);
        words_[bit / word_bits] |= static_cast<std::uint64_t>(really) << (bit % word_bits);
    }
    /// Replaces this set by `other`, or adds `other` to it; `other` is left empty.
    void take(NodeSet& other, bool replace) {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            words_[word] = (replace ? 0 : words_[word]) | std::exchange(other.words_[word], 0);
        }
    }
    [[nodiscard]] bool empty() const {
        return std::ranges::all_of(words_, [](std::uint64_t word) { return word == 0; });
    }
    [[nodiscard]] int size() const {
        int count = 0;
        for (const std::uint64_t word : words_) count += std::popcount(word);
        return count;
    }
    [[nodiscard]] int words() const { return static_cast<int>(words_.size()); }

    /// Visits the members among the nodes of words `first` to `last` - 1, in order.
    void for_each(int first, int last, const auto& visit) const {
        for (int word = first; word < last; ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
                visit(static_cast<Node>(word * word_bits + std::countr_zero(bits)));
            }
        }
    }
    void for_each(const auto& visit) const { for_each(0, words(), visit); }

private:
    std::vector<std::uint64_t> words_;
};

}  // namespace ouro
