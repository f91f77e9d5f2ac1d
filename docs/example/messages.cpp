// Node 0 multicasts a greeting, and each receiver says when it came.
#include <iostream>
#include <ouro/network.hpp>
#include <string_view>

struct Greeter : sc_core::sc_module {
    SC_HAS_PROCESS(Greeter);

    Greeter(const sc_core::sc_module_name& name, ouro::TorusNetwork& torus, ouro::Node node)
        : sc_module(name), network(torus), nic(torus.nic(node)) {
        SC_THREAD(run);
    }

    void run() {
        if (nic.node() == ouro::Node{0}) {
            static constexpr std::string_view greeting = "hello";
            const std::array others{ouro::Node{5}, ouro::Node{10}};
            nic.send({.destinations = others, .bytes = std::as_bytes(std::span(greeting))});
        }
        for (;;) {
            wait(nic.received_event());
            while (const auto delivery = nic.receive()) {
                const std::string_view text(reinterpret_cast<const char*>(delivery->bytes.data()),
                                            delivery->bytes.size());
                std::cout << name() << " got " << text << " at cycle " << network.now() << '\n';
            }
        }
    }

    ouro::TorusNetwork& network;
    ouro::Nic& nic;
};

int sc_main(int, char**) {
    ouro::TorusNetwork network("network", {.torus = ouro::Torus({4, 4})});
    sc_core::sc_vector<Greeter> cores("core", 16, [&](const char* name, std::size_t node) {
        return new Greeter(name, network, static_cast<ouro::Node>(node));
    });
    network.run();
    return 0;
}
