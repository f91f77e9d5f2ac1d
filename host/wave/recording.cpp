#include "wave/recording.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "formats/output_file.hpp"
#include "processes/shell_words.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

/// The FST writer of Verilator 5.006 maps its scratch files, and a page for which a file has no room is a bus error.
void end_for_lack_of_room(int /*signal*/) {
    constexpr std::string_view line = "ouro: no room for the waveform: a disk is full, or ulimit -f is too low\n";
    discard_all_drafts();
    [[maybe_unused]] const auto written = write(STDERR_FILENO, line.data(), line.size());
    _exit(1);
}

}  // namespace

Recording::Recording(std::shared_ptr<Waveform> waveform, WaveView view, Drafts& drafts)
    : waveform_(std::move(waveform)), view_(std::move(view)), drafts_(drafts) {
    waveform_->set_file(drafts.add(behind_links(view_.wave)));
    interruptible_.emplace();
    std::signal(SIGBUS, end_for_lack_of_room);
}

std::string Recording::finish(std::span<const Journey> journeys, const std::vector<Channel>& deadlock) {
    WaveView view = view_;
    view.wave = std::filesystem::absolute(view.wave);
    view.cycles = waveform_->close();
    view.journeys = journeys;
    view.deadlock = deadlock;
    std::signal(SIGBUS, SIG_DFL);

    const auto save_file = save_file_beside(view_.wave);
    OutputFile(save_file, &drafts_).write(save_file_text(view));
    interruptible_.reset();
    return fmt::format("Waveform of {}, cycles {} to {}: {}\n", counted(view.nodes.size(), "node"),
                       with_commas(view.cycles.first), with_commas(view.cycles.last),
                       shell_line({"gtkwave", save_file}));
}

}  // namespace ouro
