#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "endpoint/endpoint.hpp"
#include "nic/node_nic.hpp"

namespace ouro {

/// A NIC that is the RTL's AXI4-Stream endpoint: each message is one packet on its input stream, and each
/// segment of that is one packet of the network.
///
/// The endpoint alone makes the flits and sets the pace. The plan that is worked out here only tells the observers
/// which message a packet belongs to.
class AxisNic : public Nic {
public:
    AxisNic(const NicContext& context, NicClock& clock, Node node);

    [[nodiscard]] Node node() const override { return node_; }
    [[nodiscard]] bool can_send() const override { return unsent_.size() < max_unsent_messages; }
    /// Fails the run if the endpoint cannot send such a message.
    Ticket send(const Message& message) override;
    [[nodiscard]] bool is_free(Ticket ticket) const override { return static_cast<std::uint64_t>(ticket) < freed_; }
    [[nodiscard]] const sc_core::sc_event& sent_event() const override { return sent_.event(); }
    std::optional<Delivery> receive() override;
    [[nodiscard]] const sc_core::sc_event& received_event() const override { return received_.event(); }

    void show_in(Waveform& waveform) { endpoint_.show_in(waveform); }
    /// Takes a flit from the router, before this cycle's `step`.
    void accept(Cycle cycle, const TappedFlit& tapped);
    /// Returns whether there is work for the next cycle.
    bool step(Cycle cycle);

private:
    static constexpr std::size_t max_unsent_messages = 16;

    struct Unsent {
        Ledger::Entry* entry;
        std::span<const std::byte> bytes;
        std::size_t taken = 0;
    };
    struct ExpectedPacket {
        Ledger::Entry* entry;
        bool is_first_segment;
        std::optional<Worm> worm;
    };

    void stay_awake();
    void offer_beat(Cycle cycle);
    void expect_packets(Cycle cycle, Ledger::Entry& entry, bool is_first_segment);
    void inject(Cycle cycle, Port port);
    void take_beat(Cycle cycle, const Endpoint::ReceivedBeat& beat);

    const NicContext& context_;
    NicClock& clock_;
    Node node_;
    Endpoint endpoint_;
    bool is_awake_ = false;
    std::uint64_t multicasts_ = 0;
    std::uint64_t freed_ = 0;
    Fifo<Unsent> unsent_;
    std::array<Fifo<ExpectedPacket>, max_ports> expected_;
    std::array<bool, max_ports> is_in_packet_{};
    /// By source, and by number if it is a multicast.
    std::map<std::pair<Node, std::optional<std::uint32_t>>, std::vector<std::byte>> arriving_;
    Fifo<Delivery> deliveries_;
    OnDemandEvent sent_;
    OnDemandEvent received_;
};

}  // namespace ouro
