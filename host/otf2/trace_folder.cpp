#include "otf2/trace_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "otf2/archive.hpp"
#include "support/errors.hpp"

namespace ouro::otf2 {
namespace {

namespace fs = std::filesystem;

constexpr const char* archive_name = "traces";
constexpr const char* anchor = "traces.otf2";
/// Readers open the anchor, so it is put in place last.
constexpr std::array part_names{archive_name, "traces.def", anchor};

bool is_rank_file(const fs::directory_entry& entry) {
    return entry.is_regular_file() && (entry.path().extension() == ".evt" || entry.path().extension() == ".def");
}

/// Throws BadInput if a name of the trace is taken by something else.
void check_replaceable(const fs::path& folder) {
    const fs::path ranks = folder / archive_name;
    const bool is_trace = fs::is_regular_file(folder / anchor) && fs::is_directory(ranks) &&
                          std::all_of(fs::directory_iterator(ranks), {}, is_rank_file);
    for (const char* part : part_names) {
        if (!is_trace && fs::exists(folder / part)) {
            throw BadInput(fmt::format("{} is in the way, and is not an earlier trace", (folder / part).string()));
        }
    }
}

}  // namespace

TraceFolder::TraceFolder(const fs::path& folder) try : folder_(folder.has_filename() ? folder : folder.parent_path()) {
    if (folder_ == "-") throw BadInput("a trace is a folder, and cannot go to standard output");
    if (fs::exists(folder_) && !fs::is_directory(folder_)) {
        throw BadInput(fmt::format("{} is not a folder", folder_.string()));
    }
    OutputFile(fs::exists(folder_) ? folder_ / anchor : folder_).check();
    check_replaceable(folder_);
    folder_ = fs::weakly_canonical(fs::absolute(folder_));
} catch (const fs::filesystem_error& error) {
    throw BadInput(fmt::format("cannot write {}: {}", folder.string(), error.code().message()));
}

std::vector<fs::path> TraceFolder::parts() const {
    std::vector<fs::path> paths;
    paths.reserve(part_names.size());
    for (const char* part : part_names) paths.push_back(folder_ / part);
    return paths;
}

void TraceFolder::write(EventLog& log, const Torus& torus, Drafts& drafts) const try {
    check_replaceable(folder_);
    if (!fs::exists(folder_)) return write_archive(drafts.add(folder_), archive_name, log, torus);
    const fs::path first = drafts.add(folder_ / archive_name);
    const fs::path workshop = first.parent_path();
    write_archive(workshop, archive_name, log, torus);
    fs::rename(workshop / archive_name, first);
    for (const char* part : std::span(part_names).subspan(1)) fs::rename(workshop / part, drafts.add(folder_ / part));
} catch (const std::runtime_error& error) {
    throw RunFailure(fmt::format("cannot write the trace in {}: {}", folder_.string(), error.what()));
}

}  // namespace ouro::otf2
