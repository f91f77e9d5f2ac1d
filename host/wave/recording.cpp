#include "wave/recording.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <iostream>

#include "formats/output_file.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "wave/shell_words.hpp"

namespace ouro {
namespace {

std::filesystem::path make_draft_folder() {
    std::error_code unusable;
    auto name = (std::filesystem::temp_directory_path(unusable) / "ouro-XXXXXX").string();
    if (unusable || mkdtemp(name.data()) == nullptr) {
        throw BadInput("--wave: cannot make a temporary folder; set TMPDIR to one that you can write in");
    }
    return name;
}

}  // namespace

Recording::Recording(std::shared_ptr<Waveform> waveform, WaveView view)
    : waveform_(std::move(waveform)), view_(std::move(view)), draft_(make_draft_folder() / "wave.fst") {
    // A simulated program may change the working directory.
    draft_ = std::filesystem::absolute(draft_);
    save_file_ = save_file_beside(view_.wave);
    view_.wave = std::filesystem::absolute(view_.wave);
    waveform_->set_file(draft_);
    guard_.emplace([this] { rescue(); });
}

Recording::~Recording() {
    guard_.reset();
    remove_draft();
}

std::string Recording::keep(std::span<const Journey> journeys, const std::vector<Channel>& deadlock) {
    const std::scoped_lock lock(mutex_);
    if (!note_.empty()) return note_;
    WaveView view = view_;
    view.cycles = waveform_->close();
    view.journeys = journeys;
    view.deadlock = deadlock;

    OutputFile(view.wave).write([&](std::ostream& out) {
        std::ifstream in(draft_, std::ios::binary);
        out << in.rdbuf();
        // The insertion reports no error once it has written something.
        if (in.peek() != EOF) out.setstate(std::ios::badbit);
    });
    OutputFile(save_file_beside(view.wave)).write(save_file_text(view));
    remove_draft();
    note_ =
        fmt::format("Waveform of {}, cycles {} to {}: {}\n", counted(view.nodes.size(), "node"),
                    with_commas(view.cycles.first), with_commas(view.cycles.last), shell_line({"gtkwave", save_file_}));
    return note_;
}

void Recording::rescue() {
    try {
        std::cerr << '\n' + keep({}, {});
    } catch (const std::exception& error) {
        std::cerr << fmt::format("\nouro: {}\n", error.what());
        remove_draft();
    }
}

void Recording::remove_draft() const {
    std::error_code ignored;
    std::filesystem::remove_all(draft_.parent_path(), ignored);
}

}  // namespace ouro
