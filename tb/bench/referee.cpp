#include "bench/referee.hpp"

#include <fmt/format.h>

namespace ouro::tb {
namespace {

constexpr int max_age = (1 << layout::link_age.width()) - 1;
constexpr int max_first_age = 4;
constexpr int sample_flits = 64;
constexpr int first_scan_cycle = 8;  ///< From then, an input shows one VC in each cycle.
constexpr int scan_cycles = 8;

/// Whether a flit that so many went before ends a run of `length`.
constexpr bool ends_run(int before, int length) {
    return before % length == length - 1;
}

}  // namespace

void Referee::check(const Inputs& inputs, const Fronts& fronts, const Moves& moves) {
    ByPort<int> offers{};
    ByPort<unsigned> due{};
    for (int port = 0; port < ports_.count; ++port) {
        offers[port] = offer_of(port, fronts.ready[port]);
        if (offers[port] != none && !scoreboard_.front(port, offers[port])->forwarded) due[port] = 1U << offers[port];
    }
    ByPort<std::optional<Bid>> winners;
    for (int port = 0; port < ports_.count; ++port) {
        const auto& winner = winners[port] = winner_of(port, offers, fronts);
        if (winner) due[winner->rival] |= 1U << winner->queue;
    }
    for (int port = 0; port < ports_.count; ++port) {
        if (const unsigned late = due[port] & ~moves.queues[port]; late != 0) {
            scoreboard_.fail(port, std::countr_zero(late), "waits, though it is its turn");
        }
        if (const unsigned early = moves.queues[port] & ~due[port]; early != 0) {
            scoreboard_.fail(port, std::countr_zero(early), "moves out of turn");
        }
    }

    for (int port = 0; chooses_ahead_ && port < ports_.count; ++port) {
        advance_choice(port, fronts, moves.queues[port]);
    }
    for (int port = 0; port < ports_.count; ++port) {
        if (const auto& winner = winners[port]) check_link(port, *winner);
        advance_output(port, winners[port], fronts);
    }
    for (int port = 0; port < ports_.count; ++port) {
        advance_input(port, moves.queues[port]);
        advance_injector(port, has(moves.queues[port], injection_queue), has(inputs.inject_ready, port));
    }
    if (ticks_) ++past_ticks_;
    ticks_ = !scoreboard_.is_empty() && ++cycles_ == layout::tick_cycles;
    if (ticks_) cycles_ = 0;
}

bool Referee::is_barred(int port, int queue) const {
    if (!scoreboard_.front(port, queue)->forwarded) return false;
    const Passage& passage = scoreboard_.passage(port, queue);
    const Output& output = outputs_[number(passage.onward.value().port)];
    const bool is_buffered_head = queue != injection_queue && !passage.onward_vc;
    if (is_buffered_head && has(output.classes_barred, number(passage.onward.value().vc_class))) return true;
    return has(passage.onward_vc ? output.bodies_barred : output.heads_barred, port);
}

unsigned Referee::unbarred(int port, unsigned ready) const {
    unsigned vcs = 0;
    for (int vc = 0; vc < max_vcs; ++vc) vcs |= has(ready, vc) && !is_barred(port, vc) ? 1U << vc : 0;
    return vcs;
}

int Referee::first_of(int port, unsigned vcs) const {
    for (const int vc : inputs_[port].order.members) {
        if (has(vcs, vc)) return vc;
    }
    return none;
}

/// An input offers the first VC in its order that is ready and not barred, or the one that it chose if that is.
int Referee::offer_of(int port, unsigned ready) const {
    const int chosen = inputs_[port].chosen;
    if (chooses_ahead_) ready &= chosen == none ? 0 : 1U << chosen;
    return first_of(port, unbarred(port, ready));
}

/// A choice stands until its flit leaves, or cannot move while another can.
void Referee::advance_choice(int port, const Fronts& fronts, unsigned moved) {
    Input& input = inputs_[port];
    const unsigned chosen = input.chosen == none ? 0 : 1U << input.chosen;
    const bool leaves = (moved & chosen) != 0;
    if (!leaves && offer_of(port, fronts.ready[port]) != none) return;

    unsigned candidates = unbarred(port, fronts.choosable[port]) & input.unfailed;
    const Held* front = leaves ? scoreboard_.front(port, input.chosen) : nullptr;
    const bool repeats =
        leaves && scoreboard_.flits_in(port, input.chosen) > 1 && (front->forwarded || front->delivered);
    if (!repeats) candidates &= ~chosen;
    input.unfailed = leaves || chosen == 0 || candidates == 0 ? ~0U : candidates;
    if (leaves || candidates != 0) input.chosen = first_of(port, candidates);
}

/// An output takes the rival with the oldest packet, and among equals the first in its order.
std::optional<Referee::Bid> Referee::winner_of(int output, const ByPort<int>& offers, const Fronts& fronts) const {
    std::optional<Bid> winner;
    int oldest = -1;
    for (const int rival : outputs_[output].order.members) {
        if (rival >= ports_.count) continue;
        const bool injects = rival == output;
        const int queue = injects ? injection_queue : offers[rival];
        const bool asks = injects ? has(fronts.ready[rival], queue) && !is_barred(rival, queue)
                                  : queue != none && scoreboard_.front(rival, queue)->forwarded &&
                                        number(scoreboard_.passage(rival, queue).onward.value().port) == output;
        const int age = injects ? injectors_[rival].age : inputs_[rival].oldest;
        if (!asks || age <= oldest) continue;
        winner = {rival, queue};
        oldest = age;
    }
    return winner;
}

int Referee::aged(int age) const {
    return std::min(age + (ticks_ ? 1 : 0), max_age);
}

/// A flit carries its packet's age, and a head takes the lowest VC that it may.
void Referee::check_link(int output, const Bid& winner) const {
    const auto [rival, queue] = winner;
    const std::uint64_t link = ports_.link_out(output);
    const int age = queue == injection_queue ? injectors_[rival].age : inputs_[rival].ages[queue];
    if (const int sent = layout::link_age.of(link); sent != age) {
        scoreboard_.fail(rival, queue, fmt::format("leaves with age {}, not {}", sent, age));
    }
    const Passage& passage = scoreboard_.passage(rival, queue);
    const unsigned lower_vcs = ((1U << layout::link_vc.of(link)) - 1) & ~withheld_[output];
    if (!passage.onward_vc && (scoreboard_.free_vcs(passage.onward.value()) & lower_vcs) != 0) {
        scoreboard_.fail(rival, queue, "passes over a lower VC that is free");
    }
    if (has(withheld_[output], layout::link_vc.of(link))) scoreboard_.fail(rival, queue, "takes a VC that is withheld");
}

bool Referee::opens_a_class(unsigned free_before, unsigned free_after) const {
    for (int vc_class = 0; vc_class < class_count; ++vc_class) {
        const unsigned vcs = routing_.vcs_of(static_cast<VcClass>(vc_class));
        if ((vcs & free_before) == 0 && (vcs & free_after) != 0) return true;
    }
    return false;
}

/// Within a burst the other rivals are barred. A reservation instead bars their heads while its class has a free VC.
/// The injection port waits for inputs that choose ahead.
void Referee::advance_output(int port, const std::optional<Bid>& winner, const Fronts& fronts) {
    Output& output = outputs_[port];
    output.bodies_barred = 0;
    if (winner) {
        const auto [rival, queue] = *winner;
        const Passage& passage = scoreboard_.passage(rival, queue);
        const int before = queue == injection_queue ? injectors_[port].sent : passage.flits_gone;
        if (!chooses_ahead_ && !scoreboard_.front(rival, queue)->token.is_tail() &&
            !ends_run(before, layout::burst_flits)) {
            output.bodies_barred = ~(1U << rival);
        }
        output.order.to_back(1U << rival);
    }
    const unsigned empty_now = scoreboard_.empty_vcs(static_cast<Port>(port));
    const unsigned empty = scoreboard_.empty_vcs(static_cast<Port>(port), ports_.link_in(port));
    const unsigned free_now = empty_now & ~withheld_[port];
    withheld_[port] = (withheld_[port] | (empty & ~empty_now)) & output.parked_escapes;
    const bool has_vc = (empty & ~withheld_[port] & routing_.vcs_of(static_cast<VcClass>(output.turn_class))) != 0;
    const bool reserves = output.phase == Phase::reserved && has_vc;
    output.heads_barred = reserves ? ~(1U << output.turn_rivals[output.turn_class]) : output.bodies_barred;
    if (chooses_ahead_ && !reserves && opens_a_class(free_now, empty & ~withheld_[port])) {
        output.heads_barred = 1U << port;
    }
    output.classes_barred = reserves && chooses_ahead_ ? ~(1U << output.turn_class) : 0;
    advance_turn(port, fronts, reserves);

    const std::uint64_t link = ports_.link_out(port);
    output.head_sender = winner && layout::link_head.of(link) != 0 ? winner->rival : none;
    output.head_vc = layout::link_vc.of(link);
    output.head_class = layout::link_class.of(link);
}

/// Whether the rival that has the turn shows a head that waits for this output in the turn's class.
bool Referee::scan_finds(int port, const Fronts& fronts) const {
    const Output& output = outputs_[port];
    const int rival = output.turn_rivals[output.turn_class];
    const int scanned = cycles_ - first_scan_cycle;
    if (scanned < 0 || scanned >= (rival == port ? scan_cycles : max_vcs)) return false;
    const int queue = rival == port ? injection_queue : scanned;
    if (!has(fronts.waiting[rival], queue)) return false;
    const Hop& onward = scoreboard_.passage(rival, queue).onward.value();
    return number(onward.port) == port && number(onward.vc_class) == output.turn_class;
}

/// A turn ends at a tick, but one that has found a head lasts until its rival takes a VC of its class, or is parked.
void Referee::advance_turn(int port, const Fronts& fronts, bool has_vc) {
    Output& output = outputs_[port];
    const auto vc_class = static_cast<VcClass>(output.turn_class);
    const unsigned escape = 1U << number(routing_.escape_of(vc_class));
    int& rival = output.turn_rivals[output.turn_class];
    if (output.phase == Phase::looking && scan_finds(port, fronts)) {
        output.phase = Phase::reserved;
        output.parked_escapes &= ~escape;
    }
    const bool is_of_its_class =
        chooses_ahead_ ? output.head_class == output.turn_class : has(routing_.vcs_of(vc_class), output.head_vc);
    if (output.head_sender == rival && is_of_its_class) output.phase = Phase::served;
    if (!ticks_) return;

    if (output.phase != Phase::reserved) {
        output.parked_escapes &= ~escape;
        rival = (rival + 1) % ports_.count;
    } else if (!has_vc && (output.parked_escapes != 0 || ends_run(past_ticks_, layout::park_ticks))) {
        output.parked_escapes |= escape;
    } else {
        return;
    }
    output.phase = Phase::looking;
    output.turn_class = (output.turn_class + 1) % class_count;
}

/// A packet goes to the back of its input's order as it arrives, and again, with age 0, whenever it has had its turn.
void Referee::advance_input(int port, unsigned moved) {
    Input& input = inputs_[port];
    const std::uint64_t link = ports_.link_in(port);
    const unsigned starts = layout::link_head.of(link) << layout::link_vc.of(link);
    const unsigned renews = std::exchange(input.renews, 0);
    input.order.to_back(starts | renews);
    input.oldest = 0;
    for (int vc = 0; vc < max_vcs; ++vc) {
        int& age = input.ages[vc];
        if (scoreboard_.front(port, vc) != nullptr) input.oldest = std::max(input.oldest, age);
        age = has(renews, vc) ? 0 : aged(age);
        if (has(starts, vc)) age = layout::link_age.of(link);
        if (has(moved, vc) && ends_run(scoreboard_.passage(port, vc).flits_gone, layout::turn_flits)) {
            input.renews = 1U << vc;
        }
    }
}

/// A unicast starts as old as its port's flits have waited of late, and a worm at 0.
void Referee::advance_injector(int port, bool moved, bool was_ready) {
    Injector& injector = injectors_[port];
    const Injector before = injector;
    if (ticks_ && scoreboard_.front(port, injection_queue) != nullptr) {
        injector.age = aged(before.age);
        injector.ticks = std::min(before.ticks + 1, max_first_age);
        injector.recent_ticks = std::max(before.recent_ticks, injector.ticks);
    }
    if (moved) {
        if (ends_run(before.sent, layout::turn_flits)) injector.age = 0;
        if (++injector.sent == sample_flits) {
            injector.sent = injector.ticks = 0;
            injector.recent_ticks = before.ticks;
        }
    }
    const std::uint64_t offer = ports_.inject(port);
    if (!was_ready || layout::inject_valid.of(offer) == 0) return;
    if (!before.is_in_packet) injector.age = layout::inject_multicast.of(offer) != 0 ? 0 : before.recent_ticks;
    injector.is_in_packet = layout::inject_tail.of(offer) == 0;
}

}  // namespace ouro::tb
