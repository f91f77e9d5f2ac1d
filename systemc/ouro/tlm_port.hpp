#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <systemc>
#include <tlm>
#include <vector>

#include "ouro/network.hpp"

namespace ouro {

/// Carries one node's TLM-2.0 reads and writes over the network. It takes that node's NIC for itself.
///
/// Node n owns the addresses from n * `bytes_per_node`. Debug transport goes straight to that node's target, in no
/// time. There is no direct memory interface, as a model's own traffic would then bypass the RTL.
class TlmPort : public sc_core::sc_module {
public:
    /// Bind the node's initiator here. A transaction takes as long as its request, its target and its response do.
    tlm_utils::simple_target_socket_optional<TlmPort> from_initiator{"from_initiator"};
    /// Bind the node's memory or bus here. It sees addresses from 0, one transaction at a time.
    tlm_utils::simple_initiator_socket_optional<TlmPort> to_target{"to_target"};

    TlmPort(const sc_core::sc_module_name& name, TorusNetwork& network, Node node, std::uint64_t bytes_per_node);

private:
    SC_HAS_PROCESS(TlmPort);

    void end_of_elaboration() override { find_ports(); }
    void find_ports();
    /// The port of the node that owns an address, if it has one.
    [[nodiscard]] TlmPort* owner_of(std::uint64_t address);
    [[nodiscard]] std::uint64_t bytes_from(std::uint64_t address) const;
    [[nodiscard]] tlm::tlm_response_status refusal(const tlm::tlm_generic_payload& transaction);

    void b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay);
    unsigned transport_dbg(tlm::tlm_generic_payload& transaction);
    void sort_deliveries();
    void serve_requests();
    void send_and_wait(Node destination, std::vector<std::byte> bytes);

    TorusNetwork& network_;
    Nic& nic_;
    std::uint64_t bytes_per_node_;
    std::shared_ptr<std::vector<TlmPort*>> port_of_node_;
    std::uint16_t next_id_ = 0;
    /// What the NIC has yet to read. It is kept here, since a reset may unwind the thread that sent it.
    std::map<Ticket, std::vector<std::byte>> unsent_;
    std::deque<Delivery> requests_;
    std::map<std::uint16_t, Delivery> responses_;
    sc_core::sc_event sorted_;
};

}  // namespace ouro
