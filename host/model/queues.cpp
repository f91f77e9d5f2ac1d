#include "model/queues.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ouro {
namespace {

// The router's timing. A test holds these against the RTL.
constexpr int cycles_per_hop = 2;
constexpr int nic_cycles = 3;
constexpr int credit_loop = 4;

constexpr double forever = std::numeric_limits<double>::infinity();

/// The equations of docs/model.md at one load; the comments give their letters. As in the graph, a rate counts
/// messages for each that a node sends.
class Queues {
public:
    Queues(const ModelOptions& options, const ChannelRates& graph, double load)
        : options_(options),
          graph_(graph),
          flits_(options.packet_flits),
          pace_(std::max(1.0, static_cast<double>(credit_loop) / options.vc_depth)),
          length_(flits_ * pace_),
          messages_(load / flits_),
          stretch_(graph.channels.size()),
          ahead_(graph.channels.size()),
          injectors_(graph.channels.size() / ChannelRates::lanes) {}

    double mean_delay() {
        for (const int channel : graph_.order) add_stretch(channel);
        for (auto channel = graph_.order.rbegin(); channel != graph_.order.rend(); ++channel) {
            if (has_one_port()) add_delivery(*channel);
            if (!add_waits(*channel)) return forever;
        }
        const double shared_wait = has_one_port() ? source_wait(1, flits_, 0) : 0;
        if (shared_wait == forever) return forever;
        for (const auto& [rate, ahead] : injectors_) {
            if (rate == 0) continue;
            // The wait that a link's own messages cause is part of the shared one.
            const double counted_twice = has_one_port() ? source_wait(rate, flits_, 0) : 0;
            delay_ += rate * (source_wait(rate, length_, ahead / rate) - counted_twice);
        }
        return delay_ / options_.torus.node_count() + shared_wait;
    }

private:
    struct Injector {
        double rate = 0;
        double ahead = 0;  ///< X, times the rate.
    };

    [[nodiscard]] bool has_one_port() const { return options_.port_model == PortModel::one; }

    /// What a message would lose by taking turns, flit by flit, with others of that rate.
    [[nodiscard]] double taking_turns(double rival_rate) const {
        const double busy = messages_ * rival_rate * flits_;
        return busy < 1 ? flits_ * busy / (1 - busy) : forever;
    }

    /// G. Two VCs that each idle half the time for want of credits fit between each other.
    [[nodiscard]] double link_sharing(const ChannelRates::Inflow& inflow) const {
        return pace_ < 2 ? taking_turns(inflow.rival_rate) * (2 - pace_) : 0;
    }

    /// Phi: the share of a wait that the buffer does not absorb.
    [[nodiscard]] double reach(double busy) const {
        return std::pow(busy, (options_.vc_depth - min_vc_depth) / flits_);
    }

    /// m. The variance of `extra` is that of a wait in an M/D/1 queue.
    static double second_moment(double length, double extra) {
        return (length + extra) * (length + extra) + extra * extra + 2 * length * extra / 3;
    }

    /// Q.
    [[nodiscard]] double source_wait(double rate, double length, double extra) const {
        const double busy = messages_ * rate * (length + extra);
        if (!(busy < 1)) return forever;
        return messages_ * rate * (second_moment(length, extra) - length - extra) / (2 * (1 - busy));
    }

    /// U.
    void add_stretch(int index) {
        const auto& channel = graph_.channels[index];
        for (const auto& inflow : channel.inflows) {
            const double before = inflow.from == ChannelRates::injector ? 0 : stretch_[inflow.from];
            stretch_[index] += inflow.rate / channel.rate * (before + link_sharing(inflow));
        }
    }

    /// E.
    void add_delivery(int index) {
        const auto& channel = graph_.channels[index];
        if (channel.delivered == 0) return;
        const double by_other_links = 1 - channel.delivered - graph_.channels[index ^ 1].delivered;
        const double lost = channel.delivered * taking_turns(std::max(by_other_links, 0.0)) / pace_;
        delay_ += lost;
        ahead_[index] += lost * reach(messages_ * channel.rate * length_);
    }

    /// W, and its part in the X of what feeds the channel. False if the channel cannot keep up.
    bool add_waits(int index) {
        const auto& channel = graph_.channels[index];
        const double ahead = ahead_[index] / channel.rate;
        const double busy = messages_ * channel.rate * (length_ + stretch_[index] + ahead);
        if (!(busy < 1)) return false;
        const double felt = reach(busy);
        const double whole = second_moment(length_, stretch_[index] + ahead);
        const double felt_upstream = second_moment(length_, stretch_[index] + felt * ahead);
        for (const auto& inflow : channel.inflows) {
            const double wait = messages_ * (channel.rate * whole - inflow.rate * felt_upstream) /
                                (2 * (1 - busy + felt * busy * inflow.rate / channel.rate));
            const double lost = wait + link_sharing(inflow);
            delay_ += inflow.rate * lost;
            if (inflow.from == ChannelRates::injector) {
                // It has no buffer to hide a wait in.
                injectors_[index / ChannelRates::lanes].rate += inflow.rate;
                injectors_[index / ChannelRates::lanes].ahead += inflow.rate * (lost + felt * ahead);
            } else {
                ahead_[inflow.from] += inflow.rate * felt * (lost + ahead);
            }
        }
        return true;
    }

    const ModelOptions& options_;
    const ChannelRates& graph_;
    double flits_;                 ///< M.
    double pace_;                  ///< Tau: cycles from one flit of a VC to the next.
    double length_;                ///< S.
    double messages_;              ///< Lambda.
    std::vector<double> stretch_;  ///< U, by channel.
    std::vector<double> ahead_;    ///< X, times the channel's rate.
    std::vector<Injector> injectors_;
    double delay_ = 0;  ///< Summed over one message of each node.
};

}  // namespace

double lone_latency(const ModelOptions& options, double hops) {
    const int behind_the_head = options.packet_flits - 1;
    const int waits_for_credits = behind_the_head / options.vc_depth;
    return nic_cycles + cycles_per_hop * hops + behind_the_head +
           waits_for_credits * std::max(credit_loop - options.vc_depth, 0);
}

double mean_delay(const ModelOptions& options, const ChannelRates& graph, double load) {
    return Queues(options, graph, load).mean_delay();
}

}  // namespace ouro
