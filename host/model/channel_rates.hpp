#pragma once

#include <vector>

#include "model/model_options.hpp"

namespace ouro {

/// The unicast VCs of a torus, and how many messages pass from one to the next while each node sends one.
struct ChannelRates {
    static constexpr int lanes = 2;
    /// Stands for a VC where a message has just been injected.
    static constexpr int injector = -1;

    struct Inflow {
        int from;
        double rate;
        /// Of the messages on the link's other VC, those that did not come by the same link or injector.
        double rival_rate;
    };

    struct Vertex {
        double rate = 0;
        double delivered = 0;  ///< Of `rate`, what ends at the link's far end.
        std::vector<Inflow> inflows;
    };

    /// By (node * ports + port) * lanes + lane.
    std::vector<Vertex> channels;
    /// Those that carry anything, each after all that feed it.
    std::vector<int> order;
};

/// Follows the routes that the RTL chooses. Throws BadInput if the traffic does not fit the torus.
ChannelRates channel_rates(const ModelOptions& options);

}  // namespace ouro
