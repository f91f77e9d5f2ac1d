#include "traffic/dustbin.hpp"

namespace ouro {

Dustbin::Dustbin(const sc_core::sc_module_name& name, TorusNetwork& network)
    : sc_module(name), network_(network), alarm_(network) {
    SC_METHOD(empty_the_nics);
    sensitive << alarm_.event();
    dont_initialize();
}

void Dustbin::expect(std::uint64_t copies) {
    if (expected_ == 0) come_back_later();
    expected_ += copies;
}

void Dustbin::come_back_later() {
    constexpr Cycle pause = 128;
    // Past the limit it would look like work that the run has left undone.
    if (network_.now() + pause < network_.options().max_cycles) alarm_.set(network_.now() + pause);
}

void Dustbin::empty_the_nics() {
    for (int node = 0; node < network_.torus().node_count(); ++node) {
        for (Nic& nic = network_.nic(static_cast<Node>(node)); nic.receive();) --expected_;
    }
    if (expected_ > 0) come_back_later();
}

}  // namespace ouro
