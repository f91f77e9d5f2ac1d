#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "wave/save_file.hpp"
#include "wave/signal_guard.hpp"

namespace ouro {

/// A waveform on its way to the user. It grows in a temporary folder, and replaces the user's files only when whole:
/// on `keep`, or when a signal ends the process.
class Recording {
public:
    /// `view` says where the waveform is to go. Throws BadInput.
    Recording(std::shared_ptr<Waveform> waveform, WaveView view);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

    [[nodiscard]] Waveform& waveform() const { return *waveform_; }

    [[nodiscard]] const std::vector<Node>& nodes() const { return view_.nodes; }
    /// The save file then has rows for them.
    void note_endpoints() { view_.has_endpoints = true; }

    /// Writes the waveform and its save file, once. Returns a line that says how to open them. Throws RunFailure.
    std::string keep(std::span<const Journey> journeys, const std::vector<Channel>& deadlock);

private:
    void rescue();
    void remove_draft() const;

    std::shared_ptr<Waveform> waveform_;
    WaveView view_;
    std::filesystem::path draft_;
    std::filesystem::path save_file_;  ///< As the user would name it.
    std::mutex mutex_;
    std::string note_;
    std::optional<SignalGuard> guard_;
};

}  // namespace ouro
