#include "model/queues.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace ouro {
namespace {

constexpr int nic_cycles = 3;
const int cycles_per_hop = FabricOptions().cycles_per_hop();
const int credit_loop = FabricOptions().credit_loop();
constexpr double forever = std::numeric_limits<double>::infinity();

// Fitted to the RTL; see docs/model.md.
constexpr double wire_factor = 1.65;
constexpr double interleaving = 0.15;
constexpr double lost_to_rivals = 0.15;
constexpr double hold_factor = 2;
constexpr double buffers_that_absorb = 2.5;
/// Sigma, by how many flits a buffer lacks to cover the credit loop.
constexpr std::array gap_costs{0.3, 0.75, 0.55};

int missing_credits(const ModelOptions& options) {
    return std::max(credit_loop - options.vc_depth, 0);
}

/// How often a message has used up a whole buffer's credits and has more to send.
int refills(const ModelOptions& options) {
    return (options.packet_flits - 1) / options.vc_depth;
}

/// S: the cycles that a lone message takes to pass a point.
int lone_length(const ModelOptions& options) {
    return options.packet_flits + refills(options) * missing_credits(options);
}

/// L: the cycles of a link that a message uses up. A burst that runs out of credits bars the others for nothing.
double link_time(const ModelOptions& options) {
    return options.packet_flits +
           refills(options) * gap_costs[std::min<std::size_t>(missing_credits(options), gap_costs.size() - 1)];
}

/// K. Beyond its first burst a message takes turns with the others, which delays both.
double contention_factor(const ModelOptions& options) {
    const double burst = missing_credits(options) > 0 ? options.vc_depth : layout::burst_flits;
    return wire_factor * (1 + interleaving * std::max(0.0, 1 - burst / options.packet_flits));
}

/// The chance that all of so many servers are busy, if `offered` would be on average were there enough.
double erlang_b(int servers, double offered) {
    double all_busy = 1;
    for (int count = 1; count <= servers; ++count) all_busy = offered * all_busy / (count + offered * all_busy);
    return all_busy;
}

/// The equations of docs/model.md at one load; the comments give their letters.
class Queues {
public:
    Queues(const ModelOptions& options, const std::vector<RingLink>& links, double load)
        : options_(options), links_(links), load_(load), straight_(links.size()) {}

    /// Each wait depends on those ahead of it, all the way round a ring. From none, they rise to a fixed point.
    double mean_delay() {
        constexpr int max_rounds = 200;
        constexpr double precision = 1e-5;
        double delay = 0;
        for (int round = 0; round < max_rounds; ++round) {
            const double before = std::exchange(delay, 0);
            for (std::size_t link = 0; link < links_.size(); ++link) {
                delay += links_[link].per_node * delay_at(link);
                if (delay == forever) return forever;
            }
            turning_ = std::exchange(next_turning_, {});
            if (delay - before <= precision * std::abs(delay)) return delay + shared_source_wait(1);
        }
        return forever;
    }

private:
    struct Mean {
        double total = 0;
        double weight = 0;

        void add(double value, double rate) {
            total += rate * value;
            weight += rate;
        }
        [[nodiscard]] double value() const { return weight > 0 ? total / weight : 0; }
    };
    /// By the port before, the port after and the class after.
    using Turns = std::array<std::array<std::array<Mean, class_count>, max_ports>, max_ports>;

    [[nodiscard]] bool has_one_port() const { return options_.port_model == PortModel::one; }
    [[nodiscard]] unsigned vcs(int vc_class) const { return vcs_of(static_cast<VcClass>(vc_class), options_.vcs); }

    /// G, on a wire that messages of that `rate` take for `time` each, for those of the input with the `own` rate.
    [[nodiscard]] double wire_wait(double time, double rate, double own) const {
        const double busy = messages_ * rate * time;
        const double rivals = messages_ * (rate - own) * time;
        const double idle = 1 - busy - lost_to_rivals * rivals;
        return idle > 0 ? contention_ * time * rivals * (1 - busy + rivals) / (2 * idle) : forever;
    }

    /// Q.
    [[nodiscard]] double source_wait(double rate, double service) const {
        const double busy = messages_ * rate * service;
        return busy < 1 ? busy * (service - 1) / (2 * (1 - busy)) : forever;
    }
    [[nodiscard]] double shared_source_wait(double rate) const {
        return has_one_port() ? source_wait(rate, flits_) : 0;
    }

    /// X.
    [[nodiscard]] double wait_ahead(const RingLink& link, int vc_class, double for_delivery) const {
        double wait = link.delivered[vc_class] * for_delivery;
        for (int port = 0; port < options_.torus.ports(); ++port) {
            for (int next = 0; next < class_count; ++next) {
                const double rate = link.onward[vc_class][port][next];
                if (rate == 0) continue;
                wait += rate * (port == number(link.port) ? straight_[link.next][next]
                                                          : turning_[number(link.port)][port][next].value());
            }
        }
        return wait / link.rate[vc_class];
    }

    /// W before its last factor, given how many VCs each class holds on average.
    [[nodiscard]] double vc_wait(int vc_class, double hold, const ByClass& held) const {
        const int count = std::popcount(vcs(vc_class));
        double spare = count;
        for (int other = 0; other < class_count; ++other) spare -= (vcs(other) & ~vcs(vc_class)) == 0 ? held[other] : 0;
        return spare > 0 ? erlang_b(count, sum(held)) * hold / (2 * spare) : forever;
    }

    /// The waits for one link, times their rates.
    double delay_at(std::size_t index) {
        const RingLink& link = links_[index];
        const double delivered = sum(link.delivered);
        const double for_delivery = has_one_port() && delivered > 0 ? wire_wait(flits_, 1, delivered) : 0;
        if (for_delivery == forever) return forever;
        ByClass ahead{};
        ByClass hold{};
        ByClass held{};
        for (int vc_class = 0; vc_class < class_count; ++vc_class) {
            if (link.rate[vc_class] == 0) continue;
            ahead[vc_class] = wait_ahead(link, vc_class, for_delivery);
            hold[vc_class] = length_ + credit_loop - 1 + hold_factor * ahead[vc_class];
            held[vc_class] = messages_ * link.rate[vc_class] * hold[vc_class];
        }
        double delay = delivered * for_delivery;
        for (int vc_class = 0; vc_class < class_count; ++vc_class) {
            if (link.rate[vc_class] == 0) continue;
            const double for_vc = vc_wait(vc_class, hold[vc_class], held);
            if (for_vc == forever) return forever;
            delay += enter(index, vc_class, for_vc, ahead[vc_class]);
        }
        const Mean at_source = std::exchange(injecting_, {});
        const double rate = at_source.weight;
        const double for_source = source_wait(rate, length_ + at_source.value());
        if (for_source == forever) return forever;
        // With one port, the wait that a link's own messages cause is part of the shared one.
        return delay + rate * (for_source - shared_source_wait(rate));
    }

    /// The waits of one class for a link, times their rates. Notes Y for those who feed it.
    double enter(std::size_t index, int vc_class, double for_vc, double ahead) {
        constexpr int injector = max_ports;
        const RingLink& link = links_[index];
        double delay = 0;
        for (int from = 0; from <= injector; ++from) {
            const ByClass& rates = from == injector ? link.injected : link.came[from];
            const double rate = rates[vc_class];
            if (rate == 0) continue;
            const double wait =
                for_vc * (1 - rate / link.rate[vc_class]) + wire_wait(link_time_, sum(link.rate), sum(rates));
            const double felt = wait + reach_ * ahead;
            delay += rate * wait;
            if (from == injector) {
                injecting_.add(felt, rate);
            } else if (from == number(link.port)) {
                straight_[index][vc_class] = felt;
            } else {
                next_turning_[from][number(link.port)][vc_class].add(felt, rate);
            }
        }
        return delay;
    }

    const ModelOptions& options_;
    const std::vector<RingLink>& links_;
    double load_;
    double flits_ = options_.packet_flits;                                        ///< M.
    double length_ = lone_length(options_);                                       ///< S.
    double link_time_ = link_time(options_);                                      ///< L.
    double contention_ = contention_factor(options_);                             ///< K.
    double messages_ = load_ / flits_;                                            ///< Lambda.
    double reach_ = flits_ / (flits_ + buffers_that_absorb * options_.vc_depth);  ///< Phi.
    // Y, for messages that go straight on, that turn anywhere along a ring, and that start on the link in hand.
    std::vector<ByClass> straight_;
    Turns turning_{};
    Turns next_turning_{};
    Mean injecting_;
};

}  // namespace

double lone_latency(const ModelOptions& options, double hops) {
    return nic_cycles + cycles_per_hop * hops + lone_length(options) - 1;
}

double mean_delay(const ModelOptions& options, const std::vector<RingLink>& links, double load) {
    return Queues(options, links, load).mean_delay();
}

}  // namespace ouro
