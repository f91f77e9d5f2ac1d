#include "otf2/trace_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include "otf2/archive.hpp"
#include "support/errors.hpp"

namespace ouro::otf2 {
namespace {

namespace fs = std::filesystem;

constexpr const char* archive_name = "traces";
constexpr const char* anchor = "traces.otf2";
/// Readers open the anchor, so it is put in place last.
constexpr std::array parts{archive_name, "traces.def", anchor};

bool is_rank_file(const fs::directory_entry& entry) {
    return entry.is_regular_file() && (entry.path().extension() == ".evt" || entry.path().extension() == ".def");
}

/// Throws BadInput if a name of the trace is taken by something else.
void check_replaceable(const fs::path& folder) {
    const fs::path ranks = folder / archive_name;
    const bool is_trace = fs::is_regular_file(folder / anchor) && fs::is_directory(ranks) &&
                          std::all_of(fs::directory_iterator(ranks), {}, is_rank_file);
    for (const char* part : parts) {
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

bool TraceFolder::claims(const fs::path& file) const {
    const OutputFile other(file);
    const auto is_part = [&](const char* part) { return other.overwrites(folder_ / part); };
    return other.overwrites(folder_) || std::ranges::any_of(parts, is_part) ||
           OutputFile(folder_ / archive_name).overwrites(fs::absolute(file).parent_path());
}

void TraceFolder::write(EventLog& log, const Torus& torus) const {
    std::string draft = folder_ / ".ouro-XXXXXX";
    std::error_code ignored;
    const bool is_new = fs::create_directory(folder_, ignored);
    try {
        if (mkdtemp(draft.data()) == nullptr) throw std::system_error(errno, std::generic_category());
        write_archive(draft, archive_name, log, torus);
        check_replaceable(folder_);
        fs::remove_all(folder_ / archive_name);
        for (const char* part : parts) fs::rename(fs::path(draft) / part, folder_ / part);
        fs::remove(draft);
    } catch (const std::runtime_error& error) {
        fs::remove_all(draft, ignored);
        if (is_new) fs::remove(folder_, ignored);
        throw RunFailure(fmt::format("cannot write the trace in {}: {}", folder_.string(), error.what()));
    }
}

}  // namespace ouro::otf2
