#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <systemc>

#include "nic/nic.hpp"

namespace ouro {

/// Takes each message from a node's NIC as it arrives, and says which of the expected ones it is. It knows them by
/// their source and their bytes; of several that are alike, it takes the oldest.
class Inbox : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(Inbox);
    Inbox(const sc_core::sc_module_name& name, Nic& nic, std::function<void(std::uint64_t tag)> arrived);

    /// Every message for this node is announced when it is sent. `bytes` last until it has arrived.
    void expect(Node source, std::span<const std::byte> bytes, std::uint64_t tag);

private:
    struct Expected {
        std::span<const std::byte> bytes;
        std::uint64_t tag;
    };

    void receive();

    Nic& nic_;
    std::function<void(std::uint64_t)> arrived_;
    std::multimap<Node, Expected> expected_;
};

}  // namespace ouro
