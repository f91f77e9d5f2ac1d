#include "bench/stall_checker.hpp"

#include <fmt/format.h>

namespace ouro::tb {
namespace {

constexpr unsigned input_vcs = (1U << vc_count) - 1;

constexpr bool has(unsigned bits, int bit) {
    return (bits >> bit & 1) != 0;
}

}  // namespace

void StallChecker::check(const Inputs& inputs, const Moves& moves) {
    for (int port = 0; port < ports_.count; ++port) {
        unsigned ready = 0;
        for (int queue = 0; queue < queues_per_port; ++queue) {
            unsigned states = 1U << layout::state_empty;
            if (const Held* held = scoreboard_.front(port, queue)) {
                states = obstacles(*held, has(inputs.tap_ready, port * vc_count + queue));
                if (states == 0) {
                    ready |= 1U << queue;
                    states = 1U << layout::state_arbitration;
                }
            }
            if (has(moves.queues[port], queue)) {
                if (has(states, layout::state_receiver)) {
                    scoreboard_.fail(port, queue, "is delivered to a receiver that is not ready");
                }
                states = 1U << layout::state_moved;
            }
            if (inputs.probing) check_probe(port, queue, states);
        }
        check_arbitration(port, ready, moves);

        const bool has_room = scoreboard_.front(port, injector) == nullptr || has(moves.queues[port], injector);
        if (has(inputs.inject_ready, port) != has_room) {
            scoreboard_.fail(port, injector, has_room ? "leaves room, but the port is not ready" : "is overwritten");
        }
    }
}

unsigned StallChecker::obstacles(const Held& held, bool receiver_is_ready) const {
    unsigned states = 0;
    if (held.delivered && !receiver_is_ready) states |= 1U << layout::state_receiver;
    if (!held.onward) return states;
    if (!scoreboard_.has_credit(*held.onward)) states |= 1U << layout::state_no_credit;
    if (scoreboard_.is_taken(*held.onward) && held.token.is_head()) states |= 1U << layout::state_channel_held;
    return states;
}

void StallChecker::check_probe(int port, int queue, unsigned true_states) const {
    const std::uint64_t probe = element(ports_.probe(port), queue, layout::probe_bits);
    const int state = layout::probe_state.of(probe);
    if (!has(true_states, state)) scoreboard_.fail(port, queue, fmt::format("is not in the probe's state {}", state));
    const Held* held = scoreboard_.front(port, queue);
    if (held == nullptr) return;

    std::uint64_t expected =
        layout::probe_state(state) | layout::probe_tail(held->token.is_tail()) | layout::probe_deliver(held->delivered);
    if (held->onward) {
        expected |= layout::probe_forward(true) | layout::probe_head(held->token.is_head()) |
                    layout::probe_port(held->onward->port) | layout::probe_vc(held->onward->vc);
    } else {
        expected |= probe & (layout::probe_port.mask | layout::probe_vc.mask);
    }
    if (probe != expected) {
        scoreboard_.fail(port, queue, fmt::format("shows on the probe as {:#x}, not {:#x}", probe, expected));
    }
}

void StallChecker::check_arbitration(int port, unsigned ready, const Moves& moves) {
    const unsigned ready_vcs = ready & input_vcs;
    const unsigned moved_vc = moves.queues[port] & input_vcs;
    bool lost_a_link = false;
    for (int queue = 0; queue < queues_per_port; ++queue) {
        Losses& losses = losses_[port][queue];
        if (!has(ready, queue) || has(moves.queues[port], queue)) {
            losses = {};
            continue;
        }
        const auto& onward = scoreboard_.front(port, queue)->onward;
        const bool link_is_busy = onward && has(moves.outputs, number(onward->port));
        if (queue != injector) {
            lost_a_link = lost_a_link || link_is_busy;
            lose(port, queue, losses.vcs, moved_vc);
        }
        // The ports show which link an input asks for only while it has no choice.
        if (queue != injector && ready_vcs != 1U << queue) {
            losses.inputs = 0;
        } else if (link_is_busy) {
            lose(port, queue, losses.inputs, 1U << moves.source[number(onward->port)]);
        } else {
            scoreboard_.fail(port, queue, "waits for nothing");
        }
    }
    if (ready_vcs != 0 && moved_vc == 0 && !lost_a_link) {
        scoreboard_.fail(port, std::countr_zero(ready_vcs), "waits for nothing");
    }
}

void StallChecker::lose(int port, int queue, unsigned& losses, unsigned winner) const {
    if ((losses & winner) != 0) scoreboard_.fail(port, queue, "loses twice to the same rival");
    losses |= winner;
}

}  // namespace ouro::tb
