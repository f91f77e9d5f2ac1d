#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mpi/collectives/team.hpp"
#include "mpi/process/rank.hpp"

namespace ouro::mpi {

/// One rank's part in one collective, carried by its mailbox.
class Collective final : public Transport {
public:
    /// `remote` is the other group of an intercommunicator, or null. `context` is odd.
    Collective(Rank& rank, GroupPointer group, GroupPointer remote, Context context, const CollectiveRecord& record);

    [[nodiscard]] Team team() { return {*this, *group_, *group_->place_of(rank_.number())}; }
    [[nodiscard]] Team remote_team() { return {*this, *remote_, Team::outside}; }
    /// On the team, by the method that suits it.
    Task perform_best(const Job& job);

    /// The task runs within the rank's calls from now on. Keeps `self` until it is done.
    static void start(const std::shared_ptr<Collective>& self, Task task);
    [[nodiscard]] bool is_done() const { return !waiting; }
    /// The transfers that it waits for.
    [[nodiscard]] const std::vector<TransferPointer>& transfers() const { return transfers_; }
    /// The first time that more bytes came than there was room for: how many of each.
    [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> truncation() const { return truncation_; }

    CollectiveRecord record;
    bool is_software_only = false;
    bool is_blocking = false;

private:
    void send(int rank, const Buffer& buffer) override;
    void receive(int rank, const Buffer& buffer) override;
    void multicast(const Group& group, Bytes bytes) override;
    void receive_multicast(const Group& group, int rank, Bytes bytes) override;
    void combine_in_nics(const Group& group, int root, const Combining& combining, Bytes data) override;
    [[nodiscard]] bool has_started_any() const override { return !transfers_.empty(); }
    void copy(const Buffer& from, const Buffer& to) override;
    void combine(const Reduction& reduction, Bytes left, Bytes right) override;

    [[nodiscard]] Match match(int rank) const;
    void check_room(std::size_t bytes, std::size_t room);
    bool step();

    Rank& rank_;
    GroupPointer group_;
    GroupPointer remote_;
    Context context_;
    Task task_;
    std::vector<TransferPointer> transfers_;
    std::size_t known_done_ = 0;
    std::optional<std::pair<std::size_t, std::size_t>> truncation_;
};

}  // namespace ouro::mpi
