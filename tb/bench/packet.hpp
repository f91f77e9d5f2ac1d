#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "models/rtl_routing.hpp"
#include "topology/plan.hpp"

namespace ouro::tb {

/// Every bit of a packet that routers do not read is random, and is computed again wherever it is checked.
class Packet {
public:
    /// `body_flits` counts the header and the payload.
    Packet(const Torus& torus, Node source, const Hop& first_hop, Node destination, int body_flits, std::uint64_t seed);
    Packet(const Torus& torus, Node source, const Worm& worm, int body_flits, std::uint64_t seed);

    [[nodiscard]] Node source() const { return source_; }
    [[nodiscard]] const Hop& first_hop() const { return first_hop_; }
    [[nodiscard]] bool is_worm() const { return network_.has_value(); }
    /// None for a unicast.
    [[nodiscard]] const std::optional<Network>& network() const { return network_; }
    [[nodiscard]] std::span<const Node> destinations() const { return {destinations_.data(), destinations_.size()}; }
    [[nodiscard]] int flits() const { return flits_; }
    [[nodiscard]] int routing_flits() const { return static_cast<int>(routing_.size()); }
    /// The first flit that is left once `served` destinations have dropped the routing flits that they finish.
    [[nodiscard]] int head_after(int served) const;

    /// 32 bits of a flit.
    [[nodiscard]] std::uint32_t word(int flit, int index) const;
    void write(int flit, std::span<std::uint8_t> data) const;
    [[nodiscard]] bool matches(int flit, std::span<const std::uint8_t> data) const;

private:
    struct RoutingFlit {
        std::uint32_t word;
        int served;  ///< Destinations in this flit and those before it.
    };

    Node source_;
    Hop first_hop_;
    std::optional<Network> network_;
    boost::container::small_vector<Node, 1> destinations_;
    std::vector<RoutingFlit> routing_;
    std::uint32_t header_ = 0;  ///< What routers read of a unicast's.
    int flits_;
    std::uint64_t seed_;
};

/// Stands for one flit on its way. It travels beside the RTL, and says what the RTL should be carrying.
struct Token {
    std::shared_ptr<const Packet> packet;
    int flit = 0;
    int served = 0;  ///< Destinations behind it.

    [[nodiscard]] bool is_head() const { return flit == packet->head_after(served); }
    [[nodiscard]] bool is_tail() const { return flit == packet->flits() - 1; }
};

/// "flit 2 of 5 of a unicast from 3 to 9".
std::string name_of(const Token& token);

}  // namespace ouro::tb
