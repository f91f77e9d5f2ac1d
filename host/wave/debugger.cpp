#include "wave/debugger.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fabric/watchdog.hpp"
#include "nic/axis_nic.hpp"
#include "nic/torus_network.hpp"
#include "support/text.hpp"

namespace ouro {

void Debugger::record(WaveOptions& wave, Drafts& drafts, const Torus& torus, bool while_followed) {
    while_followed_ = while_followed;
    if (while_followed) wave.from = last_cycle;
    first_wanted_ = wave.from;
    const WaveView view{.wave = wave.file, .torus = torus, .nodes = wave.nodes.empty() ? torus.nodes() : wave.nodes};
    wave.started = [this, view, &drafts](std::shared_ptr<Waveform> waveform) {
        recording_.emplace(std::move(waveform), view, drafts);
    };
}

void Debugger::attach(TorusNetwork& network, std::optional<std::uint64_t> followed) {
    torus_ = network.torus();
    period_ = network.duration(1).value();
    followed_ = followed;
    if (recording_) {
        for (const Node node : recording_->nodes()) {
            if (auto* endpoint = dynamic_cast<AxisNic*>(&network.nic(node))) {
                endpoint->show_in(recording_->waveform());
                recording_->note_endpoints();
            }
        }
    }
    if (!followed) return;
    FlitMarks* marks = recording_ ? &marks_.emplace(recording_->waveform(), recording_->nodes()) : nullptr;
    follower_.emplace(network, *followed, marks, [this, &network] { move_window(network.now()); });
}

void Debugger::move_window(Cycle now) {
    if (!recording_ || !while_followed_) return;
    first_wanted_ = std::min(first_wanted_, now);
    // A message is finished in the cycle after the one that is being stepped.
    recording_->waveform().set_window({now, follower_->is_under_way() ? last_cycle : now + 1}, names_are_unique_);
}

void Debugger::finish() {
    period_ = 0;
    if (follower_ && follower_->journeys().empty()) {
        throw BadInput(fmt::format("--follow: the run ended without sending a message {}", *followed_));
    }
    if (recording_) {
        if (const Cycle last = recording_->waveform().close().last; last < first_wanted_) {
            throw BadInput(fmt::format("--wave-cycles: the network came to rest for good at cycle {}, before cycle {}",
                                       with_commas(last), with_commas(first_wanted_)));
        }
    }
    conclude({});
}

std::optional<Scene> Debugger::fail(const std::exception& failure) {
    constexpr Cycle cycles_of_a_scene = 200;
    notes_.clear();
    if (period_ == 0) return std::nullopt;
    const auto* in_network = dynamic_cast<const NetworkFailure*>(&failure);
    const Cycle last = in_network != nullptr ? in_network->cycle() : sc_core::sc_time_stamp().value() / period_;
    period_ = 0;

    try {
        const auto* deadlock = dynamic_cast<const Deadlock*>(&failure);
        conclude(deadlock != nullptr ? deadlock->ring() : std::vector<Channel>());
        if (recording_) recording_->keep();
    } catch (const RunFailure& second_failure) {
        notes_ += fmt::format("ouro: {}\n", second_failure.what());
    }

    Scene scene{{last - std::min(last, cycles_of_a_scene - 1), last}};
    if (in_network != nullptr) scene.nodes = in_network->nodes();
    if (scene.nodes.empty() && torus_->node_count() > max_wave_nodes) scene.nodes = {Node{0}};
    std::ranges::sort(scene.nodes);
    scene.nodes.erase(std::unique(scene.nodes.begin(), scene.nodes.end()), scene.nodes.end());
    if (std::ssize(scene.nodes) > max_wave_nodes) scene.nodes.resize(max_wave_nodes);
    return scene;
}

void Debugger::conclude(const std::vector<Channel>& deadlock) {
    const auto journeys = follower_ ? std::span(follower_->journeys()) : std::span<const Journey>();
    notes_ = followed_ && journeys.empty() ? fmt::format("Message {} was not yet sent\n", *followed_) : "";
    for (const Journey& journey : journeys) notes_ += journey_text(*torus_, journey);
    if (recording_) notes_ += recording_->finish(journeys, deadlock);
}

}  // namespace ouro
