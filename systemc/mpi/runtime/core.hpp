#pragma once

#include <map>
#include <systemc>

#include "mpi/runtime/combiner.hpp"
#include "mpi/runtime/multicast_inbox.hpp"
#include "mpi/runtime/outbox.hpp"
#include "nic/nic.hpp"

namespace ouro::mpi {

/// A node that runs ranks: one processor, which they use in turn, and a message engine between them and the NIC.
/// The engine matches, answers offers and moves data by itself, so messages travel while ranks compute.
class Core : public sc_core::sc_module {
public:
    SC_HAS_PROCESS(Core);
    Core(const sc_core::sc_module_name& name, Surroundings& surroundings, Nic& nic);

    void add(Mailbox& mailbox);
    /// By rank.
    [[nodiscard]] const std::map<int, Mailbox*>& mailboxes() const { return mailboxes_; }

    /// Books the processor, first come first served, and returns when that work ends.
    Cycle reserve(Cycle now, Cycle cycles);

    Outbox outbox;
    MulticastInbox multicasts;
    Combiner combiner;

private:
    void serve_nic();
    void deliver(MpiPacket packet);

    Nic& nic_;
    std::map<int, Mailbox*> mailboxes_;
    Cycle busy_until_ = 0;
};

}  // namespace ouro::mpi
