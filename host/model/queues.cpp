#include "model/queues.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace ouro {
namespace {

constexpr int nic_cycles = 3;
constexpr double forever = std::numeric_limits<double>::infinity();

/// S: the cycles that a lone message takes to pass a point.
int lone_length(const ModelOptions& options) {
    const int waits_for_credits = (options.packet_flits - 1) / options.vc_depth;
    return options.packet_flits + waits_for_credits * std::max(layout::credit_cycles - options.vc_depth, 0);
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
        if (delivery_ == forever) return forever;
        double delay = 0;
        for (int round = 0; round < max_rounds; ++round) {
            const double before = std::exchange(delay, 0);
            for (std::size_t link = 0; link < links_.size(); ++link) {
                delay += links_[link].per_node * delay_at(link);
                if (delay == forever) return forever;
            }
            turning_ = std::exchange(next_turning_, {});
            if (delay - before <= precision * delay) return delay + delivery_ + shared_source_wait(1);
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

    /// G, on a wire with messages of that rate, for those that did not come with the `own` rate.
    [[nodiscard]] double wire_wait(double rate, double own) const {
        const double busy = 1.05 * load_ * rate;
        const double taking_turns = 1.5 - 0.5 * std::min(1.0, layout::burst_flits / flits_);
        return busy < 1 ? taking_turns * flits_ * load_ * (rate - own) / (2 * (1 - busy)) : forever;
    }

    /// Q.
    [[nodiscard]] double source_wait(double rate, double length, double extra) const {
        const double service = length + extra;
        const double busy = messages_ * rate * service;
        const double second_moment = service * service + extra * extra + 2 * length * extra / 3;
        return busy < 1 ? messages_ * rate * (second_moment - service) / (2 * (1 - busy)) : forever;
    }
    [[nodiscard]] double shared_source_wait(double rate) const {
        return has_one_port() ? source_wait(rate, flits_, 0) : 0;
    }

    /// X.
    [[nodiscard]] double wait_ahead(const RingLink& link, int vc_class) const {
        double wait = link.delivered[vc_class] * delivery_;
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

    /// W, given how many VCs each class holds on average.
    [[nodiscard]] double vc_wait(int vc_class, double hold, const ByClass& held) const {
        const int count = std::popcount(vcs(vc_class));
        double spare = count;
        for (int other = 0; other < class_count; ++other) spare -= (vcs(other) & ~vcs(vc_class)) == 0 ? held[other] : 0;
        return spare > 0 ? erlang_b(count, sum(held)) * hold / (2 * spare) : forever;
    }

    /// The waits for one link, times their rates. Leaves them for the links before it.
    double delay_at(std::size_t index) {
        const RingLink& link = links_[index];
        ByClass ahead{};
        ByClass hold{};
        ByClass held{};
        for (int vc_class = 0; vc_class < class_count; ++vc_class) {
            if (link.rate[vc_class] == 0) continue;
            ahead[vc_class] = wait_ahead(link, vc_class);
            hold[vc_class] = length_ + layout::credit_cycles - 1 + ahead[vc_class];
            held[vc_class] = messages_ * link.rate[vc_class] * hold[vc_class];
        }
        double delay = 0;
        Mean at_source;
        for (int vc_class = 0; vc_class < class_count; ++vc_class) {
            if (link.rate[vc_class] == 0) continue;
            const double for_vc = vc_wait(vc_class, hold[vc_class], held);
            for (int from = 0; from <= max_ports; ++from) {
                const ByClass& rates = from == max_ports ? link.injected : link.came[from];
                if (rates[vc_class] == 0) continue;
                const double wait = for_vc + wire_wait(sum(link.rate), sum(rates));
                const double felt = wait + reach_ * ahead[vc_class];
                delay += rates[vc_class] * wait;
                if (from == max_ports) {
                    at_source.add(felt, rates[vc_class]);
                } else if (from == number(link.port)) {
                    straight_[index][vc_class] = felt;
                } else {
                    next_turning_[from][number(link.port)][vc_class].add(felt, rates[vc_class]);
                }
            }
        }
        if (delay == forever) return forever;
        // With one port, the wait that a link's own messages cause is part of the shared one.
        const double rate = at_source.weight;
        return delay + rate * (source_wait(rate, length_, at_source.value()) - shared_source_wait(rate));
    }

    const ModelOptions& options_;
    const std::vector<RingLink>& links_;
    double load_;
    double flits_ = options_.packet_flits;                    ///< M.
    double length_ = lone_length(options_);                   ///< S.
    double messages_ = load_ / flits_;                        ///< Lambda.
    double reach_ = flits_ / (flits_ + options_.vc_depth);    ///< Phi.
    double delivery_ = has_one_port() ? wire_wait(1, 0) : 0;  ///< E.
    std::vector<ByClass> straight_;  ///< What the VC before feels of the waits from each link on.
    Turns turning_{};                ///< The same for messages that turn, wherever along the ring.
    Turns next_turning_{};
};

}  // namespace

double lone_latency(const ModelOptions& options, double hops) {
    return nic_cycles + layout::hop_cycles * hops + lone_length(options) - 1;
}

double mean_delay(const ModelOptions& options, const std::vector<RingLink>& links, double load) {
    return Queues(options, links, load).mean_delay();
}

}  // namespace ouro
