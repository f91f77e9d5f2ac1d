#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstdint>
#include <deque>
#include <map>
#include <systemc>
#include <tlm>

#include "ouro/network.hpp"

namespace ouro {

/// Carries one node's TLM-2.0 reads and writes over the network. It takes that node's NIC for itself.
///
/// Node n owns the addresses from n * `bytes_per_node`. Every node that is addressed needs a port. There is no direct
/// memory interface and no debug transport, as both would bypass the RTL.
class TlmPort : public sc_core::sc_module {
public:
    /// Bind the node's initiator here. A transaction takes as long as its request, its target and its response do.
    tlm_utils::simple_target_socket_optional<TlmPort> from_initiator{"from_initiator"};
    /// Bind the node's memory or bus here. It sees addresses from 0, one transaction at a time.
    tlm_utils::simple_initiator_socket_optional<TlmPort> to_target{"to_target"};

    TlmPort(const sc_core::sc_module_name& name, TorusNetwork& network, Node node, std::uint64_t bytes_per_node);

private:
    SC_HAS_PROCESS(TlmPort);

    void b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay);
    void sort_deliveries();
    void serve_requests();
    void send_and_wait(Node destination, std::span<const std::byte> bytes);

    TorusNetwork& network_;
    Nic& nic_;
    std::uint64_t bytes_per_node_;
    std::uint16_t next_id_ = 0;
    std::deque<Delivery> requests_;
    std::map<std::uint16_t, Delivery> responses_;
    sc_core::sc_event sorted_;
};

}  // namespace ouro
