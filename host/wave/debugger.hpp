#pragma once

#include <exception>
#include <optional>
#include <string>

#include "wave/follower.hpp"
#include "wave/recording.hpp"

namespace ouro {

/// Where to look for the cause of a failure.
struct Scene {
    CycleRange cycles;
    std::vector<Node> nodes;  ///< Empty for all.
};

/// Sees one run through: keeps its waveform, follows a message, and knows where a failure happened.
class Debugger {
public:
    /// Makes the options report here. With `while_followed`, only the followed message's cycles are dumped.
    void record(WaveOptions& wave, Drafts& drafts, const Torus& torus, bool while_followed);
    /// Then the run speeds up once the followed message has arrived.
    void promise_unique_names() { names_are_unique_ = true; }
    /// Before the run.
    void attach(TorusNetwork& network, std::optional<std::uint64_t> followed);

    /// After a run that went well. Throws BadInput, and keeps nothing, if the message or the window never came.
    void finish();
    /// After a run that did not. Keeps the waveform at once. Returns none if the network was not running.
    std::optional<Scene> fail(const std::exception& failure);

    /// For people, after either: the journey, and where the waveform is.
    [[nodiscard]] const std::string& notes() const { return notes_; }

private:
    void move_window(Cycle now);
    void conclude(const std::vector<Channel>& deadlock);

    std::optional<Torus> torus_;
    std::uint64_t period_ = 0;  ///< In SystemC's ticks, while the run is under way.
    std::optional<std::uint64_t> followed_;
    std::optional<Follower> follower_;
    std::optional<Recording> recording_;
    std::optional<FlitMarks> marks_;
    Cycle first_wanted_ = 0;
    bool names_are_unique_ = false;
    bool while_followed_ = false;
    std::string notes_;
};

}  // namespace ouro
