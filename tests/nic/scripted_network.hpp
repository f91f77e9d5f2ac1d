#pragma once

#include <random>
#include <vector>

#include "nic/torus_network.hpp"

namespace ouro::test {

inline std::vector<std::byte> random_bytes(std::size_t count, std::mt19937& random) {
    std::vector<std::byte> bytes(count);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random());
    return bytes;
}

/// A network whose cores send a list of messages as fast as they can, and keep what they receive.
class ScriptedNetwork {
public:
    struct Send {
        std::vector<Node> destinations;
        std::vector<std::byte> bytes;
        std::optional<Plan> plan;
        Cycle cycle = 0;
    };
    struct Received {
        Cycle cycle;
        Delivery delivery;
    };

    explicit ScriptedNetwork(const NetworkOptions& options)
        : network("network", options), sends(options.torus.node_count()), received(options.torus.node_count()) {}

    void run() {
        for (const Node node : network.torus().nodes()) {
            sc_core::sc_spawn([this, node] { send_all(network.nic(node)); });
            sc_core::sc_spawn([this, node] { receive_all(network.nic(node)); });
        }
        network.run();
    }

    TorusNetwork network;
    std::vector<std::vector<Send>> sends;
    std::vector<std::vector<Received>> received;

private:
    void send_all(Nic& nic) {
        for (const Send& send : sends[number(nic.node())]) {
            if (send.cycle > network.now()) sc_core::wait(network.duration(send.cycle - network.now()));
            while (!nic.can_send()) sc_core::wait(nic.sent_event());
            nic.send({send.destinations, send.bytes, send.plan});
        }
    }

    void receive_all(Nic& nic) {
        for (;;) {
            sc_core::wait(nic.received_event());
            while (auto delivery = nic.receive()) received[number(nic.node())].push_back({network.now(), *delivery});
        }
    }
};

}  // namespace ouro::test
