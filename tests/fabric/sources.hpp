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
    Sources(const Torus& torus, const FabricOptions& options)
        : torus_(torus), first_hop_(torus, options), queues_(torus.node_count() * max_ports) {}

    void unicast(Node source, Node destination, std::span<const std::byte> payload) {
        add(source, first_hop_(source, destination).port, {torus_, destination, {source}, payload});
    }
    /// Long worms that chase each other round a ring of five in class q, though all but one wrap. With four VCs, they
    /// end with each head in `vc1` of a link.
    void plant_deadlock() {
        const std::vector<std::byte> payload(40 * flit_bytes());
        for (const Node source : torus_.nodes()) {
            const Worm worm{Network::high, Port::x_plus, {torus_.neighbour(source, Port::x_minus)}};
            add(source, worm.first_hop, {torus_, source, worm, {source, MessageNumber{}}, payload});
            for (Flit& flit : queues_[link_index(source, worm.first_hop)]) flit.in_q = true;
        }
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
