#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstddef>

#include "support/cycle.hpp"

namespace ouro::diagnosis {

/// A run that might have been: this one, with one thing taking no time.
using Scenario = std::size_t;
inline constexpr Scenario no_contention = 0;
inline constexpr Scenario no_computing = 1;
/// Functions are numbered from 0, in the order that they are first seen.
constexpr Scenario without_function(std::size_t function) {
    return 2 + function;
}

/// Negative if `to` comes first.
inline double cycles_between(Cycle from, Cycle to) {
    return static_cast<double>(to) - static_cast<double>(from);
}

/// When something happened, and by how many cycles it would have been earlier in each scenario: its leads.
class Moment {
public:
    Cycle cycle = 0;

    [[nodiscard]] std::size_t scenarios() const { return leads_.size(); }
    [[nodiscard]] double lead(Scenario scenario) const { return scenario < leads_.size() ? leads_[scenario] : 0; }
    void set_lead(Scenario scenario, double cycles) {
        if (scenario >= leads_.size()) leads_.resize(scenario + 1);
        leads_[scenario] = cycles;
    }
    void gain(Scenario scenario, double cycles) { set_lead(scenario, lead(scenario) + cycles); }

    /// Becomes the later of the two, in the real run and in each scenario by itself.
    void await(const Moment& other) {
        const Cycle later = std::max(cycle, other.cycle);
        const double own_slack = cycles_between(cycle, later);
        const double other_slack = cycles_between(other.cycle, later);
        leads_.resize(std::max(scenarios(), other.scenarios()));
        for (Scenario scenario = 0; scenario < leads_.size(); ++scenario) {
            leads_[scenario] = std::min(leads_[scenario] + own_slack, other.lead(scenario) + other_slack);
        }
        cycle = later;
    }

private:
    boost::container::small_vector<double, 8> leads_;  ///< Every message copies a few moments.
};

}  // namespace ouro::diagnosis
