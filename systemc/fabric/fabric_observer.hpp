#pragma once

#include <cstdint>
#include <optional>

#include "fabric/channel.hpp"
#include "support/cycle.hpp"

namespace ouro {

/// The flit at the front of one of a router's queues, and where the RTL has routed it.
struct FrontFlit {
    Node node;                       ///< The router that holds it.
    std::optional<Channel> arrived;  ///< The channel that brought it here; none at an injection port.
    std::optional<Channel> onward;   ///< None at the end of its path, and for a routing flit that is dropped here.
                                     ///< For a head that has not moved, its class's escape.
    VcClass vc_class;                ///< On the onward link or, with none, on the one that brought it.
    bool delivered;                  ///< This node gets a copy.
    bool head;                       ///< It is the first of its packet on the onward channel.
    bool tail;
};

/// Why a flit stays where it is.
enum class Stall : std::uint8_t {
    channel_held,  ///< Other packets hold every VC that it may take.
    no_credit,     ///< The onward channel's buffer is full.
    receiver,      ///< This node's receiver is not ready, or an earlier packet of its flow is still passing.
    arbitration,   ///< Another flit won the buffer's read port, or the link.
};

struct Probes;

/// Sees what every front flit does in every cycle, as the routers' probe ports tell it. Changes nothing.
class FabricObserver {
public:
    virtual ~FabricObserver() = default;
    virtual void flit_moved(Cycle /*cycle*/, const FrontFlit& /*flit*/) {}
    virtual void flit_stalled(Cycle /*cycle*/, const FrontFlit& /*flit*/, Stall /*reason*/) {}
    /// Once a cycle; calls the two above. Internal: those of Ouro's observers that must be quick decode less.
    virtual void probes_read(const Probes& probes);
};

}  // namespace ouro
