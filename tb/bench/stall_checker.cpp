#include "bench/stall_checker.hpp"

#include <fmt/format.h>

#include <tuple>

namespace ouro::tb {

Fronts StallChecker::check(const Inputs& inputs, const Moves& moves) const {
    Fronts fronts;
    Inputs next_inputs = inputs;
    next_inputs.tap_ready = get(ports_.pins.tap_ready);
    for (int port = 0; port < ports_.count; ++port) {
        for (int queue = 0; queue < queues_per_port; ++queue) {
            unsigned states = 1U << layout::state_empty;
            if (const Held* held = scoreboard_.front(port, queue)) {
                states = obstacles(port, queue, inputs);
                if (held->forwarded && held->token.is_head() && !has(states, layout::state_receiver)) {
                    fronts.waiting[port] |= 1U << queue;
                }
                if (obstacles(port, queue, next_inputs) == 0) fronts.choosable[port] |= 1U << queue;
                if (states == 0) {
                    fronts.ready[port] |= 1U << queue;
                    states = 1U << layout::state_arbitration;
                }
            }
            if (has(moves.queues[port], queue)) {
                if (has(states, layout::state_receiver)) {
                    scoreboard_.fail(port, queue, "moves, though its receiver is not ready or its flow is passing");
                }
                states = 1U << layout::state_moved;
            }
            if (inputs.probing) check_probe(port, queue, states);
        }

        const bool has_room =
            scoreboard_.front(port, injection_queue) == nullptr || has(moves.queues[port], injection_queue);
        if (has(inputs.inject_ready, port) != has_room) {
            scoreboard_.fail(port, injection_queue,
                             has_room ? "leaves room, but the port is not ready" : "is overwritten");
        }
    }
    return fronts;
}

unsigned StallChecker::obstacles(int port, int queue, const Inputs& inputs) const {
    const Held& held = *scoreboard_.front(port, queue);
    const Passage& passage = scoreboard_.passage(port, queue);
    unsigned states = 0;
    if ((held.delivered && !has(inputs.tap_ready, port * ports_.vcs + queue)) ||
        (passage.serves && waits_for_its_flow(port, queue))) {
        states |= 1U << layout::state_receiver;
    }
    if (!held.forwarded) return states;
    const Hop& onward = passage.onward.value();
    if (!passage.onward_vc) {
        if ((scoreboard_.free_vcs(onward) & ~inputs.withheld[number(onward.port)]) == 0)
            states |= 1U << layout::state_channel_held;
    } else if (!scoreboard_.has_credit(onward.port, *passage.onward_vc)) {
        states |= 1U << layout::state_no_credit;
    }
    return states;
}

/// The router knows a flow only by this key. It must never make a worm wait for one of another class.
bool StallChecker::waits_for_its_flow(int port, int vc) const {
    const auto key_of = [](const Passage& passage) {
        return std::tuple(passage.packet->is_worm(), passage.arrived_in == VcClass::p,
                          layout::flows[number(passage.packet->source())]);
    };
    const auto key = key_of(scoreboard_.passage(port, vc));
    return scoreboard_.follows(port, vc, [&](const Passage& other) { return other.serves && key_of(other) == key; });
}

void StallChecker::check_probe(int port, int queue, unsigned true_states) const {
    const std::uint64_t probe = ports_.probe(port, queue);
    const int state = layout::probe_state.of(probe);
    if (!has(true_states, state)) scoreboard_.fail(port, queue, fmt::format("is not in the probe's state {}", state));

    std::uint64_t expected = layout::probe_state(state);
    if (const Held* held = scoreboard_.front(port, queue)) {
        const Passage& passage = scoreboard_.passage(port, queue);
        expected |= layout::probe_tail(held->token.is_tail()) | layout::probe_deliver(held->delivered);
        if (held->forwarded) {
            const Hop& onward = passage.onward.value();
            const Vc vc = state == layout::state_moved
                              ? static_cast<Vc>(layout::link_vc.of(ports_.link_out(number(onward.port))))
                              : passage.onward_vc.value_or(routing_.escape_of(onward.vc_class));
            expected |= layout::probe_forward(true) | layout::probe_head(held->token.is_head()) |
                        layout::probe_port(onward.port) | layout::probe_class(onward.vc_class) | layout::probe_vc(vc);
        } else {
            // A routing flit that is dropped shows the onward class once the next has come.
            const bool shows_onward =
                passage.onward && layout::probe_class.of(probe) == static_cast<unsigned>(passage.onward->vc_class);
            expected |= layout::probe_class(shows_onward ? passage.onward->vc_class : passage.arrived_in);
        }
    }
    if (probe != expected) {
        scoreboard_.fail(port, queue, fmt::format("shows on the probe as {:#x}, not {:#x}", probe, expected));
    }
}

}  // namespace ouro::tb
