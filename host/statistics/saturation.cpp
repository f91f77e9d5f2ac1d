#include "statistics/saturation.hpp"

#include <algorithm>
#include <cmath>

namespace ouro {
namespace {

/// A backlog has grown if it gained both this share of the messages created meanwhile, and this many times their
/// square root, which is the scale of chance.
struct Margin {
    double share;
    double roots;
};

bool grew(const SourceCounts& from, const SourceCounts& to, const Margin& margin) {
    const auto created = static_cast<double>(to.created - from.created);
    const auto finished = static_cast<double>(to.finished - from.finished);
    return created - finished > std::max(margin.share * created, margin.roots * std::sqrt(created));
}

SourceCounts sum_of(const Census& census) {
    SourceCounts sum;
    for (const auto& source : census) {
        sum.created += source.created;
        sum.finished += source.finished;
    }
    return sum;
}

}  // namespace

bool backlog_keeps_growing(const Census& first, const Census& second, const Census& third, double dispersion) {
    // Queues that can only just cope all grow for a while after an empty start, which the second term allows for.
    const auto sources = std::ranges::count_if(third, [](const SourceCounts& source) { return source.created > 0; });
    const Margin for_all{0.01, (2 + std::sqrt(static_cast<double>(sources)) / 3) * std::sqrt(dispersion)};
    if (grew(sum_of(first), sum_of(second), for_all) && grew(sum_of(second), sum_of(third), for_all)) return true;

    const Margin for_one{0.05, 3 * std::sqrt(dispersion)};
    for (std::size_t node = 0; node < first.size(); ++node) {
        if (grew(first[node], second[node], for_one) && grew(second[node], third[node], for_one)) return true;
    }
    return false;
}

}  // namespace ouro
