#pragma once

#include <array>
#include <deque>
#include <map>
#include <tuple>

#include "tops/rig.hpp"

namespace ouro::tb {

/// Where a beat goes. Both parts are driven, whichever counts.
struct StreamAddress {
    int node = 0;
    Bits set;
    bool multicast = false;

    [[nodiscard]] bool means_the_same(const StreamAddress& other) const {
        return multicast == other.multicast && (multicast ? set == other.set : node == other.node);
    }
};

struct StreamBeat {
    StreamAddress address;
    Bits data;
    Bits keep;
    bool last;
};

/// A byte that a receiver is due, or the end of a packet.
struct Token {
    static constexpr int end = -1;
    int byte;
    bool is_whole;  ///< Its packet was not cut, so nothing may come between its beats.
};

enum Fault { no_destination, reserved_fault, bad_keep };

/// What one node sends, and what the manual says must come of it.
class StreamScript {
public:
    /// Before `beat`, the sender waits until so many of its tokens have arrived and so many faults are flagged.
    struct Wait {
        std::size_t beat;
        std::size_t tokens;
        std::array<int, 3> faults;
    };

    struct Segment {
        StreamAddress address;
        std::vector<int> tokens;
    };

    explicit StreamScript(const Rig& rig);

    void send(const StreamBeat& beat);
    /// Long enough to cut a packet, unless FlushCycles is 0.
    void pause();

    std::vector<StreamBeat> beats;
    std::deque<Wait> waits;
    std::vector<Segment> segments;                          ///< If no pause but those of `waits` cuts a packet.
    std::map<std::pair<int, bool>, std::deque<Token>> due;  ///< By receiver, and whether it was sent to a set.
    std::size_t tokens = 0;
    std::array<int, 3> faults{};

private:
    enum class Packet { uncut, cut, spoilt };

    Packet& packet_to(const StreamAddress& address) { return packets_[address.multicast ? -1 : address.node]; }
    void release(const StreamAddress& address, bool ends);

    int nodes_;
    int lanes_;
    int max_beats_;
    bool flushes_;
    std::map<int, Packet> packets_;
    std::vector<int> held_;  ///< Bytes that wait in the endpoint for more.
};

/// Of whole beats of random bytes.
void send_packet(Rig& rig, StreamScript& script, const StreamAddress& address, std::uint64_t beats, bool ends = true);

/// Packets of any length to a few addresses: interleaved, paused and faulty, or not, by chance.
StreamScript random_script(Rig& rig, int favourite_node);

}  // namespace ouro::tb
