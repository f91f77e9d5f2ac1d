#pragma once

#include "bench/episode.hpp"
#include "bench/referee.hpp"

namespace ouro::tb {

/// What the parts of a bench share during one episode.
struct Setting {
    const Torus& torus;
    const RtlRouting& routing;
    const Episode& episode;
    Random& random;
    bool has_referee;
};

/// One router with its sources, its receivers and its checkers, for one episode. Failures throw RunFailure.
///
/// In each cycle: `arrive` on its links, `drive`, clock the router if `needs_clock`, and then `check`.
class Station {
public:
    /// Ties the straps and asks for a reset, with noise on every other input. Clock it, then call `check_reset`.
    Station(const Setting& setting, Node node, const Ports& ports);
    void check_reset();

    void send(std::shared_ptr<const Packet> packet);
    [[nodiscard]] bool is_backed_up() const { return unsent_packets_ >= 3 * ports_.count; }

    /// Returns where to put the flit's data.
    Pin arrive(int port, std::uint64_t control, Token&& token);
    void drive(bool probing);
    [[nodiscard]] bool needs_clock() const { return has_input_ || ports_.pins.idle[0] == 0 || !episode_.skips_idle; }
    /// Returns the flits that left their queues.
    int check();

    [[nodiscard]] Node node() const { return node_; }
    [[nodiscard]] const Ports& ports() const { return ports_; }
    /// Of the flit on an output link.
    Token take_sent(int port) { return std::move(sent_[port]); }
    [[nodiscard]] bool is_done() const { return unsent_packets_ == 0 && !has_input_ && ports_.pins.idle[0] != 0; }

private:
    void drive_injectors();
    void drive_receivers();
    void note_inputs();

    const Episode& episode_;
    Random& random_;
    Node node_;
    Ports ports_;
    Scoreboard scoreboard_;
    StallChecker stall_checker_;
    std::optional<Referee> referee_;

    ByPort<Fifo<Token>> unsent_;  ///< The next flit of each packet.
    int unsent_packets_ = 0;
    ByPort<Token> arriving_;
    ByPort<Token> sent_;
    bool has_input_ = false;
    Stalls receiver_stalls_;
    Inputs inputs_{};
};

}  // namespace ouro::tb
