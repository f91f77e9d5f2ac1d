#pragma once

#include "tops/axi_transaction.hpp"
#include "tops/handshake.hpp"

namespace ouro::tb {

/// Checks every request against AXI's rules and the board, and answers with random data, a cycle later at best.
class AxiSubordinate {
public:
    AxiSubordinate(Rig& rig, int node, AxiBoard& board);

    /// It also fails some beats, and may take an address only together with data, or data only after its address.
    void pause_at_random();
    void sample();
    void drive();
    /// Of read data.
    [[nodiscard]] std::size_t unsent_beats() const { return r_.queue.size(); }

    bool is_answering = true;

private:
    [[nodiscard]] Burst checked_burst(const Transfer& address) const;
    int random_response() {
        return !rig_.chance(failing_percent_) ? okay : rig_.chance(70) ? subordinate_error : decode_error;
    }
    void read(const Burst& burst);
    void write(const Burst& burst);

    Rig& rig_;
    int node_;
    bool is_lite_;
    AxiBoard& board_;
    Monitor aw_, w_, ar_;
    Driver b_, r_;
    int failing_percent_ = 0;
    bool address_waits_for_data_ = false;
    bool data_waits_for_address_ = false;
    std::deque<Burst> write_bursts_;
    std::deque<Transfer> write_beats_;
    std::deque<Transfer> unsent_b_, unsent_r_;
    /// For each response in its turn, the beats that it answers.
    std::deque<std::vector<AxiBoard::DueBeat>> answered_;
};

}  // namespace ouro::tb
