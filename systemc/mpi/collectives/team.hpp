#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "mpi/collectives/task.hpp"
#include "mpi/collectives/transport.hpp"

namespace ouro::mpi {

/// A group as an algorithm sees it: places 0 to size - 1, perhaps renumbered.
class Team {
public:
    static constexpr int outside = -1;

    struct AllDone : std::suspend_always {
        [[nodiscard]] bool await_ready() const { return !transport->has_started_any(); }
        void await_suspend(std::coroutine_handle<> algorithm) const { transport->waiting = algorithm; }

        Transport* transport;
    };

    Team(Transport& transport, const Group& group, int place)
        : me(place), size(group.size()), transport_(&transport), group_(&group) {}
    /// Only to ask about its shape.
    explicit Team(const Group& group) : me(0), size(group.size()), transport_(nullptr), group_(&group) {}

    /// With `root` at place 0.
    [[nodiscard]] Team rooted_at(int root) const {
        Team team = *this;
        team.shift_ = root;
        team.me = (me - root + size) % size;
        return team;
    }
    /// A power of two: of the first few pairs of places, only the even one stays.
    [[nodiscard]] Team folded() const {
        Team team = *this;
        team.size = static_cast<int>(std::bit_floor(static_cast<unsigned>(size)));
        team.pairs_ = size - team.size;
        team.me = me >= 2 * team.pairs_ ? me - team.pairs_ : me % 2 == 0 ? me / 2 : outside;
        return team;
    }
    /// A folded team with its places' bits reversed, so that places half the team apart are neighbours in the group.
    [[nodiscard]] Team mirrored() const {
        Team team = *this;
        team.is_mirrored_ = true;
        team.me = me == outside ? outside : mirror(me);
        return team;
    }

    [[nodiscard]] bool is_power_of_two() const { return std::has_single_bit(static_cast<unsigned>(size)); }
    [[nodiscard]] const Group& group() const { return *group_; }
    [[nodiscard]] int rank_at(int place) const {
        if (is_mirrored_) place = mirror(place);
        return group_->members()[(place + std::min(place, pairs_) + shift_) % group_->size()];
    }
    [[nodiscard]] int after(int places) const { return (me + places) % size; }
    [[nodiscard]] int before(int places) const { return (me - places + size) % size; }

    void send(int place, const Buffer& buffer) const { transport_->send(rank_at(place), buffer); }
    void receive(int place, const Buffer& buffer) const { transport_->receive(rank_at(place), buffer); }
    /// To the whole group, however the team was made of it.
    void multicast(Bytes bytes) const { transport_->multicast(*group_, bytes); }
    void receive_multicast(int place, Bytes bytes) const {
        transport_->receive_multicast(*group_, rank_at(place), bytes);
    }
    /// Of the whole group, with place 0 as the root.
    void combine_in_nics(const Combining& combining, Bytes data) const {
        transport_->combine_in_nics(*group_, rank_at(0), combining, data);
    }
    void copy(const Buffer& from, const Buffer& to) const { transport_->copy(from, to); }
    /// total = earlier op total.
    void prepend(const Reduction& reduction, Bytes earlier, Bytes total) const {
        transport_->combine(reduction, earlier, total);
    }
    /// total = total op later, which may spoil `later`.
    void append(const Reduction& reduction, Bytes total, Bytes later) const {
        if (reduction.commutes) return transport_->combine(reduction, later, total);
        transport_->combine(reduction, total, later);
        copy(later, total);
    }
    /// Awaits all that was started.
    [[nodiscard]] AllDone all_done() const { return {{}, transport_}; }
    /// Starts both.
    [[nodiscard]] AllDone swap(int to, Bytes sent, int from, Bytes received) const {
        receive(from, received);
        send(to, sent);
        return all_done();
    }

    int me;
    int size;

private:
    [[nodiscard]] int mirror(int place) const {
        int mirrored_place = 0;
        for (int bit = 1; bit < size; bit *= 2, place /= 2) mirrored_place = 2 * mirrored_place + place % 2;
        return mirrored_place;
    }

    Transport* transport_;
    const Group* group_;
    int shift_ = 0;
    int pairs_ = 0;
    bool is_mirrored_ = false;
};

/// Bytes with a block for each place of a team.
class Blocks {
public:
    /// As equal as whole items allow.
    Blocks(Bytes bytes, int count, std::size_t item_bytes = 1)
        : bytes_(bytes), count_(count), item_bytes_(item_bytes) {}
    /// `offsets` has one more than there are blocks, and outlives this.
    Blocks(Bytes bytes, std::span<const std::size_t> offsets)
        : bytes_(bytes), count_(static_cast<int>(offsets.size()) - 1), offsets_(offsets) {}

    [[nodiscard]] Bytes all() const { return bytes_; }
    [[nodiscard]] Bytes operator[](int block) const { return range(block, 1); }
    /// Cut short at the last block.
    [[nodiscard]] Bytes range(int first, int count) const {
        return bytes_.subspan(offset(first), offset(first + count) - offset(first));
    }

private:
    [[nodiscard]] std::size_t offset(int block) const {
        block = std::min(block, count_);
        return offsets_.empty() ? bytes_.size() / item_bytes_ * block / count_ * item_bytes_ : offsets_[block];
    }

    Bytes bytes_;
    int count_;
    std::size_t item_bytes_ = 1;
    std::span<const std::size_t> offsets_;
};

}  // namespace ouro::mpi
