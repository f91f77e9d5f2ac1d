#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "fabric/fabric_options.hpp"
#include "fabric/flit.hpp"
#include "fabric/waveform.hpp"

namespace ouro {

/// A set of nodes takes a wire for each.
inline constexpr int max_endpoint_nodes = 256;

/// A longer packet is cut, with `ouro_torus`'s default MaxBeats.
std::size_t segment_bytes();

/// An endpoint's place in a waveform's hierarchy: "endpoint27.ouro_simulated_endpoint".
std::string endpoint_scope(Node node);

/// The RTL of one node's AXI4-Stream endpoint, whose output is always ready.
///
/// In each cycle, read its outputs, set its inputs, then `step`.
class Endpoint {
public:
    struct ReceivedBeat {
        FlitData data;
        int bytes;
        bool last;
        Node source;
        std::optional<std::uint32_t> multicast_number;
    };

    /// The torus outlives the endpoint, and has at most `max_endpoint_nodes`.
    Endpoint(const Torus& torus, Node node, Routing routing = Routing::two_order);
    ~Endpoint();

    /// Before the first step: gives it a traced twin, which gets the same inputs.
    void show_in(Waveform& waveform);

    /// Where the packet whose first beat is offered next goes.
    void address(Node destination);
    void address(std::span<const Node> set);
    /// The number that its multicast gets after `count` others.
    [[nodiscard]] std::uint32_t multicast_number(std::uint64_t count) const;
    /// Offers the next beat of what is left of a packet. Returns whether it is taken in this cycle.
    bool offer(std::span<const std::byte> rest);
    [[nodiscard]] std::optional<ReceivedBeat> received() const;

    /// Bit `port` is set where it offers the router a flit.
    [[nodiscard]] unsigned injecting() const;
    [[nodiscard]] Flit injected(Port port) const;
    void tap(const TappedFlit& flit);
    /// For `Fabric::set_tap_ready`.
    [[nodiscard]] std::uint64_t tap_ready() const;

    /// Ends the cycle with a clock edge.
    void step(std::uint32_t injection_ready);
    /// While it is, and gets neither a beat nor a flit, steps change nothing and may be left out.
    [[nodiscard]] bool idle() const;

private:
    struct Model;
    class Twin;
    const Torus& torus_;
    std::unique_ptr<Model> model_;
};

}  // namespace ouro
