#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace ouro::mpi {

/// Hints, in the order that their keys were first set. Ouro keeps them, and acts on none.
struct Info {
    struct Hint {
        std::string key;
        std::string value;
    };

    [[nodiscard]] auto find(std::string_view key) { return std::ranges::find(hints, key, &Hint::key); }
    void set(const Hint& hint) {
        const auto found = find(hint.key);
        (found != hints.end() ? *found : hints.emplace_back()) = hint;
    }
    void update(const Info& other) {
        for (const Hint& hint : other.hints) set(hint);
    }
    void update_known(const Info& other) {
        for (const Hint& hint : other.hints) {
            if (find(hint.key) != hints.end()) set(hint);
        }
    }

    std::vector<Hint> hints;
};

}  // namespace ouro::mpi
