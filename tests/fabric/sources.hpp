#pragma once

#include <deque>
#include <vector>

#include "fabric/fabric.hpp"
#include "fabric/first_hop.hpp"
#include "nic/packet_format.hpp"

namespace ouro::test {

/// A queue of flits for each injection port of a torus.
class Sources {
public:
    explicit Sources(const Torus& torus) : torus_(torus), first_hop_(torus), queues_(torus.node_count() * max_ports) {}

    void unicast(Node source, Node destination, std::span<const std::byte> payload) {
        unicast(first_hop_(source, destination), destination, payload);
    }
    /// On a channel of the caller's choice, which may be one that the routing forbids.
    void unicast(const Channel& hop, Node destination, std::span<const std::byte> payload) {
        add(hop.node, hop.port, {torus_, destination, hop.vc, {hop.node}, payload});
    }
    void multicast(Node source, std::span<const Node> destinations, std::span<const std::byte> payload) {
        for (const Worm& worm : plan_multicast(torus_, Plan::multipath, source, destinations).worms) {
            add(source, worm.first_hop, {torus_, source, worm, {source, MessageNumber{}}, payload});
        }
    }

    /// Calls `inject(node, port, flit)` for each port that has a flit and is ready. It returns whether it took it.
    template <typename Inject>
    void offer(const Fabric& fabric, Inject inject) {
        for (const Node node : torus_.nodes()) {
            for (int port = 0; port < torus_.ports(); ++port) {
                std::deque<Flit>& queue = queues_[number(node) * max_ports + port];
                if (queue.empty() || (fabric.injection_ready(node) >> port & 1) == 0) continue;
                if (inject(node, static_cast<Port>(port), queue.front())) queue.pop_front();
            }
        }
    }

private:
    void add(Node node, Port port, PacketWriter writer) {
        std::deque<Flit>& queue = queues_[number(node) * max_ports + number(port)];
        do {
            queue.push_back(writer.next());
        } while (!queue.back().tail);
    }

    const Torus& torus_;
    FirstHop first_hop_;
    std::vector<std::deque<Flit>> queues_;
};

}  // namespace ouro::test
