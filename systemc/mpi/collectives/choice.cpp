#include "mpi/collectives/choice.hpp"

#include "mpi/collectives/methods.hpp"
#include "mpi/collectives/rehearsal.hpp"

namespace ouro::mpi {
namespace {

int quickest(const MpiOptions& options, const NetworkOptions& network, const Group& group, const Job& job,
             const std::vector<Method>& methods) {
    const int first = options.collectives == Collectives::multicast ? 1 : 0;
    if (first + 1 == std::ssize(methods)) return first;
    LinkBudget links(network);
    std::vector<double> cycles;
    for (const Method& method : std::span(methods).subspan(first))
        cycles.push_back(rehearse(options, links, group, job, method));
    return first + static_cast<int>(std::ranges::min_element(cycles) - cycles.begin());
}

}  // namespace

Plan Rehearser::plan() const {
    return plan_for(network_.port_model);
}

int Rehearser::choose(std::vector<int> members, const JobOutline& job) {
    constexpr std::size_t most_remembered = 8192;
    if (answers_.size() >= most_remembered) answers_.clear();
    const auto [answer, is_new] = answers_.try_emplace({job, std::move(members)});
    if (!is_new) return answer->second;
    const Group group(answer->first.second);
    const Buffer untouched = Buffer::allocate(job.bytes);
    const Reduction reduction{job.item_bytes, job.commutes, job.is_predefined};
    const Job whole{static_cast<Job::Kind>(job.kind), untouched.bytes(), job.root,
                    job.item_bytes > 0 ? &reduction : nullptr};
    return answer->second = quickest(options_, network_, group, whole, methods_for(Team(group), whole));
}

}  // namespace ouro::mpi
