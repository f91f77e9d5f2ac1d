#include "mpi/collectives/choice.hpp"

#include "mpi/collectives/methods.hpp"
#include "mpi/collectives/rehearsal.hpp"

namespace ouro::mpi {

int Rehearser::quickest(const Group& group, const Job& job) {
    const std::vector<Method> methods = methods_for(Team(group), job);
    std::vector<int> allowed;
    for (int index = options_.collectives == Collectives::multicast ? 1 : 0; index < std::ssize(methods); ++index) {
        if (!methods[index].combines || network_.port_model != PortModel::axis) allowed.push_back(index);
    }
    if (allowed.size() <= 1) return allowed.empty() ? 0 : allowed.front();
    std::vector<double> cycles;
    cycles.reserve(allowed.size());
    for (const int index : allowed) cycles.push_back(rehearse(options_, links_, group, job, methods[index]));
    return allowed[std::ranges::min_element(cycles) - cycles.begin()];
}

std::optional<Plan> Rehearser::plan(Node from, const std::vector<Node>& to, std::size_t bytes,
                                    std::size_t header_bytes) {
    if (to.size() <= 1) return std::nullopt;
    return links_.forecast(from, to, bytes, header_bytes).plan;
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
    return answer->second = quickest(group, whole);
}

}  // namespace ouro::mpi
