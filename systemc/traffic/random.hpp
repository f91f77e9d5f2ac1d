#pragma once

#include <cstdint>
#include <vector>

namespace ouro {

/// SplitMix64. Unlike the distributions of <random>, it gives the same numbers with every compiler and library.
class Random {
public:
    /// Each `stream` of a seed is a sequence of its own.
    Random(std::uint64_t seed, std::uint64_t stream) : state_(mixed(mixed(seed + increment) + stream)) {}

    std::uint64_t bits() { return mixed(state_ += increment); }
    /// 0 to `bound` - 1.
    int below(int bound) { return static_cast<int>((bits() >> 32) * static_cast<std::uint64_t>(bound) >> 32); }
    /// From 0 up to, but not including, 1.
    double fraction() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }
    bool chance(double probability) { return fraction() < probability; }

private:
    static constexpr std::uint64_t increment = 0x9E3779B97F4A7C15;

    static std::uint64_t mixed(std::uint64_t value) {
        value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
        value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
        return value ^ (value >> 31);
    }

    std::uint64_t state_;
};

/// The number of failures before a success. It needs no logarithm, whose last digit differs between libraries.
class Geometric {
public:
    /// With no chance of success, every draw is later than any run's last cycle.
    explicit Geometric(double success);

    /// Finds, bit by bit, the most failures in a row that are likelier than a random fraction.
    std::uint64_t draw(Random& random) const {
        const double fraction = random.fraction();
        double likelihood = 1;
        std::uint64_t failures = 0;
        for (const double run : runs_) {
            failures *= 2;
            if (likelihood * run > fraction) {
                likelihood *= run;
                ++failures;
            }
        }
        return failures;
    }

private:
    std::vector<double> runs_;  ///< The chances of ..., 4, 2 and 1 failures in a row.
};

}  // namespace ouro
