#include "workloads/redistribution/gemr2d/plan_cache.hpp"

#include <algorithm>

namespace ouro::redistribution::gemr2d {

std::shared_ptr<const Plan> PlanCache::plan_for(const Call& call, const std::optional<BadCall>& fault, MPI_Comm comm) {
    constexpr std::size_t most_plans = 32;
    constexpr std::size_t most_segments = 1 << 16;

    const auto known = fault ? entries_.end() : std::ranges::find(entries_, call, &Entry::call);
    const std::int64_t own = known == entries_.end() ? 0 : known->fingerprint;
    std::array extremes{own, ~own};
    MPI_Allreduce(MPI_IN_PLACE, extremes.data(), 2, MPI_INT64_T, MPI_MAX, comm);
    if (own != 0 && extremes[0] == ~extremes[1]) {
        entries_.splice(entries_.begin(), entries_, known);
        return known->plan;
    }

    const Agreement agreement = agree(call, fault, comm);
    auto plan = std::make_shared<const Plan>(call, agreement.from, agreement.to);
    if (known != entries_.end()) entries_.erase(known);
    if (plan->segments() <= most_segments) entries_.push_front({call, agreement.fingerprint, plan});
    if (entries_.size() > most_plans) entries_.pop_back();
    return plan;
}

}  // namespace ouro::redistribution::gemr2d
