#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "fabric/flit.hpp"
#include "topology/plan.hpp"

// Packets to flits and back, as docs/flit-format.md describes them.

namespace ouro {

constexpr std::size_t flit_bytes() {
    return sizeof(FlitData);
}

/// The flits that hold so many bytes.
constexpr std::size_t flits_for(std::size_t bytes) {
    return (bytes + flit_bytes() - 1) / flit_bytes();
}

/// Numbers a source's multicasts, or their pieces, and wraps around. Worms and relayed packets carry it; plain unicasts
/// have none.
enum class MessageNumber : std::uint32_t {};

/// What a packet tells its receivers, besides its payload.
struct Envelope {
    Node source;  ///< Of the message, not of this packet.
    std::optional<MessageNumber> number;
    Relay relay;
    Node acknowledger{};  ///< Of a packet with a number: its last destination.
    bool more = false;    ///< The message goes on in the piece with the next number.
};

/// Tells a multicast's source that one of its packets has ended. It is one flit.
struct Acknowledgement {
    MessageNumber number;
};

/// Hands out a packet's flits one by one. It reads the payload in place.
class PacketWriter {
public:
    PacketWriter(const Torus& torus, Node destination, const Envelope& envelope, std::span<const std::byte> payload);
    /// A worm that leaves `sender`. It has a number.
    PacketWriter(const Torus& torus, Node sender, const Worm& worm, const Envelope& envelope,
                 std::span<const std::byte> payload);
    PacketWriter(const Torus& torus, Node source, Acknowledgement acknowledgement);

    [[nodiscard]] bool has_started() const { return next_prefix_flit_ > 0; }
    /// Until it has returned a tail.
    Flit next();

private:
    void add_flit(std::uint64_t fields);
    void add_header(std::uint64_t destination_field, Node source, bool relayed);
    void add_relay(const Torus& torus, const Relay& relay, std::uint64_t tag);

    boost::container::small_vector<FlitData, 1> prefix_;  ///< All that precedes the payload.
    std::span<const std::byte> payload_;                  ///< What is left of it.
    std::uint32_t next_prefix_flit_ = 0;
    bool multicast_ = false;
    bool in_q_ = false;
};

struct Packet {
    Envelope envelope;
    std::vector<std::byte> payload;
};

/// Collects the flits of one VC of one delivery tap.
class PacketReader {
public:
    void add(const FlitData& data);
    /// After a tail: what has come, or nothing if its flits make no packet.
    std::variant<std::optional<Packet>, Acknowledgement> take(bool multicast);

private:
    std::optional<std::uint32_t> header_;
    std::vector<std::byte> body_;
};

}  // namespace ouro
