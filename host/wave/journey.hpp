#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fabric/fabric_observer.hpp"
#include "fabric/waveform.hpp"

// What became of one message. Cycles are those of the waveform: a flit passes a router in the cycle in which it is on
// the onward link or at the tap, and waits in those in which it could have been.
namespace ouro {

struct HopWait {
    /// The packets of one node that held the VC that this one waited for, one after another.
    struct Rival {
        Node source;
        std::uint64_t message;  ///< Of the first.
        std::uint64_t packet;   ///< The latest.
        int packets = 1;
    };

    Stall reason;
    std::optional<Rival> rival;  ///< None if it was another packet of this message.
    Cycle first;
    Cycle cycles = 1;  ///< Not always in a row.
};

/// One packet at one router.
struct Hop {
    Node node;
    std::optional<Channel> arrived;  ///< None at the injection port.
    std::optional<Channel> onward;
    bool delivered = false;
    std::optional<Cycle> head_passed;
    std::optional<Cycle> tail_passed;
    std::vector<HopWait> waits;
};

struct PacketJourney {
    std::optional<Network> network;  ///< None for a unicast.
    std::vector<Node> destinations;
    Cycle injected;
    std::vector<Hop> hops;
};

struct Journey {
    std::uint64_t message;
    Node source;
    std::vector<Node> destinations;
    std::size_t bytes;
    Cycle created;
    std::optional<Cycle> finished;
    std::map<Node, Cycle> arrivals;
    std::vector<PacketJourney> packets;
};

/// Adds a cycle to the wait that has this one's reason and rival node, or else adds the wait.
void add_wait(Hop& hop, const HopWait& wait);

/// "high worm from node 27 to 5, 9".
std::string title_of(const PacketJourney& packet);

/// A line for each hop, and under it one for each thing that it waited for.
std::string journey_text(const Torus& torus, const Journey& journey);

}  // namespace ouro
