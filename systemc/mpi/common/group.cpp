#include "mpi/common/group.hpp"

#include <algorithm>
#include <numeric>

namespace ouro::mpi {

Group::Group(std::vector<int> members) : members_(std::move(members)), places_by_rank_(members_.size()) {
    std::iota(places_by_rank_.begin(), places_by_rank_.end(), 0);
    std::ranges::sort(places_by_rank_, {}, [&](int place) { return members_[place]; });
}

std::optional<int> Group::place_of(int rank) const {
    const auto found = std::ranges::lower_bound(places_by_rank_, rank, {}, [&](int place) { return members_[place]; });
    return found != places_by_rank_.end() && members_[*found] == rank ? std::optional(*found) : std::nullopt;
}

}  // namespace ouro::mpi
