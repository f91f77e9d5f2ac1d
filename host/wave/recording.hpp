#pragma once

#include <memory>
#include <optional>

#include "formats/drafts.hpp"
#include "support/interruption.hpp"
#include "wave/save_file.hpp"

namespace ouro {

/// A waveform on its way to the user. It grows among a command's drafts, and meanwhile the run is interruptible.
class Recording {
public:
    /// `view` says where the waveform is to go. Throws RunFailure.
    Recording(std::shared_ptr<Waveform> waveform, WaveView view, Drafts& drafts);

    [[nodiscard]] Waveform& waveform() const { return *waveform_; }

    [[nodiscard]] const std::vector<Node>& nodes() const { return view_.nodes; }
    /// The save file then has rows for them.
    void note_endpoints() { view_.has_endpoints = true; }

    /// Completes the waveform and drafts its save file. Returns a line that says how to open them. Throws RunFailure.
    std::string finish(std::span<const Journey> journeys, const std::vector<Channel>& deadlock);
    /// After that, for a failed run, which has no other outputs to wait for.
    void keep() { drafts_.replace_targets(); }

private:
    std::shared_ptr<Waveform> waveform_;
    WaveView view_;
    Drafts& drafts_;
    std::optional<Interruptible> interruptible_;
};

}  // namespace ouro
