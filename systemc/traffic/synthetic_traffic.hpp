#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <systemc>
#include <vector>

#include "nic/torus_network.hpp"
#include "traffic/dustbin.hpp"
#include "traffic/payloads.hpp"
#include "traffic/synthetic_options.hpp"
#include "traffic/waker.hpp"

namespace ouro {

class Generator;

/// What one node has created so far, whether or not its NIC has taken it yet.
struct Created {
    std::uint64_t messages = 0;
    std::uint64_t flits = 0;
    std::uint64_t requests = 0;  ///< Those of the messages that ask for a reply.
};

/// False if SyntheticTraffic, however long it runs, cannot have created the message of that name by `cycle`.
bool may_be_created_by(Cycle cycle, std::uint64_t name, const Torus& torus, const SyntheticOptions& options,
                       std::uint64_t seed);

/// A core at every node that creates messages at random, until it is stopped. Only its own NIC holds a core back.
/// A node's k-th message is named k * nodes + node. In an open loop it is the same whatever the network does.
class SyntheticTraffic : public sc_core::sc_module {
public:
    /// `options` outlive this.
    SyntheticTraffic(const sc_core::sc_module_name& name, TorusNetwork& network, const SyntheticOptions& options,
                     std::uint64_t seed);
    ~SyntheticTraffic() override;

    /// Up to and including the current cycle.
    [[nodiscard]] Created created(Node node) const;
    /// No more is sent, not even a backlog. What the NICs have taken still arrives.
    void stop();

    /// Told when a request has its last reply.
    std::function<void(Cycle created, Cycle answered)> answered;

private:
    friend class Generator;
    friend class OpenLoopCore;
    friend class ClosedLoopCore;

    TorusNetwork& network_;
    const SyntheticOptions& options_;
    std::uint64_t seed_;
    Payloads payloads_;
    Waker waker_{"waker", network_};
    Dustbin dustbin_{"dustbin", network_};
    std::vector<std::unique_ptr<Generator>> cores_;
    bool stopped_ = false;
};

}  // namespace ouro
