#pragma once

#include <functional>

#include "bench/episode.hpp"
#include "bench/packet.hpp"
#include "models/rtl_routing.hpp"

namespace ouro::tb {

/// The next flit of a packet on a link, and its class there.
struct Crossing {
    Token token;
    VcClass vc_class;
};

/// Makes an episode's random packets.
class Stimulus {
public:
    using Send = std::function<void(std::shared_ptr<const Packet>)>;

    Stimulus(const Torus& torus, const RtlRouting& routing, const Episode& episode, Random& random)
        : torus_(torus), routing_(routing), episode_(episode), random_(random) {}

    /// The packets of one message, and at once those that its receivers would relay.
    void message(Node source, const Send& send);

    /// The head of a packet in mid-journey that may cross this link, if chance finds one.
    std::optional<Crossing> crossing(const Link& link);

private:
    int body_flits() { return 1 + random_.below(episode_.longest_body); }
    std::shared_ptr<const Packet> unicast(Node source, Node destination);
    void send_phase(Node sender, const Phase& phase, const Send& send);
    std::optional<Crossing> crossing_unicast(const Link& link);
    std::optional<Crossing> crossing_worm(const Link& link);

    const Torus& torus_;
    const RtlRouting& routing_;
    const Episode& episode_;
    Random& random_;
};

}  // namespace ouro::tb
