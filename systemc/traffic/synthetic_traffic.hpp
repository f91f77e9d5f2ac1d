#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <systemc>
#include <vector>

#include "nic/torus_network.hpp"
#include "traffic/demand.hpp"
#include "traffic/payloads.hpp"
#include "traffic/saturation.hpp"
#include "traffic/waker.hpp"

namespace ouro {

inline constexpr int max_packet_flits = 65'536;

struct SyntheticOptions {
    std::shared_ptr<const Demand> demand;
    int packet_flits = 4;         ///< With a unicast's header. A multicast carries the same payload.
    std::optional<double> burst;  ///< Mean packets in a burst; none for Bernoulli injection.
    double multicast_fraction = 0;
    int destinations = 16;  ///< Of a multicast; fewer than the nodes.
};

/// True if SyntheticTraffic that runs so long has created the message of that name by `cycle`.
bool is_created_by(Cycle cycle, std::uint64_t name, const Torus& torus, const SyntheticOptions& options,
                   std::uint64_t seed);

/// A core at every node that creates messages at random, until it is stopped.
/// A node's k-th message is named k * nodes + node, and is the same whatever the network does.
class SyntheticTraffic : public sc_core::sc_module, private NicObserver {
public:
    SyntheticTraffic(const sc_core::sc_module_name& name, TorusNetwork& network, SyntheticOptions options,
                     std::uint64_t seed);
    ~SyntheticTraffic() override;

    [[nodiscard]] const SyntheticOptions& options() const { return options_; }
    /// Up to and including the current cycle.
    [[nodiscard]] Census census() const;
    /// No more is sent, not even a backlog. What the NICs have taken still arrives.
    void stop();

private:
    class Core;

    void message_finished(Cycle cycle, const MessageRecord& message) override;

    TorusNetwork& network_;
    SyntheticOptions options_;
    std::size_t bytes_;
    Payloads payloads_;
    std::vector<Node> destinations_;  ///< Of the message being sent.
    Waker waker_{"waker", network_};
    std::vector<std::unique_ptr<Core>> cores_;
    bool stopped_ = false;
};

}  // namespace ouro
