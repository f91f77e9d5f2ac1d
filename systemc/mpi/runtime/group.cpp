#include "mpi/runtime/group.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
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

GroupPointer GroupPool::get(std::vector<int> members) {
    const std::size_t hash = boost::hash_range(members.begin(), members.end());
    for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
        if (auto group = entry->second.lock(); group && group->members() == members) return group;
    }
    if (by_hash_.size() >= next_sweep_) {
        std::erase_if(by_hash_, [](const auto& entry) { return entry.second.expired(); });
        next_sweep_ = 2 * by_hash_.size() + 64;
    }
    auto group = std::make_shared<const Group>(std::move(members));
    by_hash_.emplace(hash, group);
    return group;
}

}  // namespace ouro::mpi
