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

Method choose_method(const MpiOptions& options, const NetworkOptions& network, const Team& team, const Job& job) {
    if (options.collectives == Collectives::software || team.size == 1) return {};
    const auto methods = methods_for(team, job);
    std::vector<std::int64_t> question{static_cast<int>(job.kind), std::ssize(job.data), job.root};
    if (const Reduction* reduction = job.reduction) {
        question.insert(question.end(), {static_cast<std::int64_t>(reduction->item_bytes), reduction->commutes,
                                         reduction->is_predefined});
    }
    auto& memo = team.group().memo;
    constexpr std::size_t most_remembered = 8192;
    if (memo.size() >= most_remembered) memo.clear();
    const auto [answer, is_new] = memo.try_emplace(std::move(question));
    if (is_new) answer->second = quickest(options, network, team.group(), job, methods);
    return methods[answer->second];
}

}  // namespace ouro::mpi
