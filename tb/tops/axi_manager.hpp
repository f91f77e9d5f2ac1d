#pragma once

#include "tops/axi_transaction.hpp"
#include "tops/handshake.hpp"

namespace ouro::tb {

/// Issues transactions as fast as its channels' paces allow, and checks what comes back. Its data may lead or trail
/// its addresses by any amount.
class AxiManager {
public:
    AxiManager(Rig& rig, int node, AxiBoard& board);

    void issue(Transaction transaction);
    void pause_at_random();
    void sample();
    void drive();
    [[nodiscard]] std::size_t unfinished() const { return reads_.size() + writes_.size(); }
    [[nodiscard]] bool is_asking() const { return ar_.is_valid() || aw_.is_valid(); }
    [[nodiscard]] bool has_data() const { return r_.is_valid(); }

    bool is_listening = true;
    bool reads_wait_for_writes = false;  ///< As in a DMA engine whose buffer is full.
    std::uint64_t finished = 0;

private:
    void check_read(const Transfer& beat);
    void check_write(const Transfer& response);

    Rig& rig_;
    int node_;
    bool is_lite_;
    AxiBoard& board_;
    Driver aw_, w_, ar_;
    Monitor b_, r_;
    std::deque<std::shared_ptr<Transaction>> reads_, writes_;
    std::size_t read_beat_ = 0;
    /// Of the unfinished ones, so far.
    std::size_t addresses_written_ = 0, addresses_read_ = 0;
    std::int64_t beats_written_ = 0;
};

}  // namespace ouro::tb
