#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace ouro::mpi {

/// An ordered set of the run's ranks.
class Group {
public:
    explicit Group(std::vector<int> members);

    [[nodiscard]] const std::vector<int>& members() const { return members_; }
    [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
    [[nodiscard]] std::optional<int> place_of(int rank) const;

    /// Answers that each member would work out alike, kept to save the host's time.
    mutable std::map<std::vector<std::int64_t>, int> memo;

private:
    std::vector<int> members_;
    std::vector<int> places_by_rank_;
};

using GroupPointer = std::shared_ptr<const Group>;

/// Lets ranks that have built equal groups share one, or the host's memory would grow with the square of the ranks.
class GroupPool {
public:
    GroupPointer get(std::vector<int> members);

private:
    std::multimap<std::size_t, std::weak_ptr<const Group>> by_hash_;
    std::size_t next_sweep_ = 64;
};

}  // namespace ouro::mpi
