#pragma once

#include <list>
#include <memory>

#include "workloads/redistribution/gemr2d/agreement.hpp"

namespace ouro::redistribution::gemr2d {

/// The plans of a rank's latest calls.
///
/// A rank cannot tell alone that a call is the same as before, for it may know only one of the matrices, and the BLACS
/// reuse the numbers of contexts. So the ranks compare the fingerprints of the plans that each would take.
class PlanCache {
public:
    /// Collective. Throws as `agree` does.
    std::shared_ptr<const Plan> plan_for(const Call& call, const std::optional<BadCall>& fault, MPI_Comm comm);

private:
    struct Entry {
        Call call;
        std::int64_t fingerprint;
        std::shared_ptr<const Plan> plan;
    };

    std::list<Entry> entries_;  ///< The latest used first.
};

}  // namespace ouro::redistribution::gemr2d
