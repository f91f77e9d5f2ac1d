#include "formats/output_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "support/write_failure.hpp"

namespace ouro {
namespace {

namespace fs = std::filesystem;

bool is_open_as(const fs::path& path, int descriptor) {
    struct stat named {};
    struct stat opened {};
    return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 && named.st_dev == opened.st_dev &&
           named.st_ino == opened.st_ino;
}

bool is_pipe_or_device(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

std::string cannot_write(const fs::path& path, int error) {
    return fmt::format("cannot write {}: {}", path.string(), std::strerror(error));
}

/// Why `path` cannot be replaced, or 0.
int obstacle_to_writing(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) return EISDIR;
    if (access(path.c_str(), W_OK) != 0 && (errno != ENOENT || !path.has_filename())) return errno;
    if (is_pipe_or_device(path)) return 0;
    // Only trying tells: permissions say nothing of /proc, or of a share that maps users.
    auto probe = (behind_links(path).parent_path() / ".ouro-XXXXXX").string();
    const int descriptor = mkstemp(probe.data());
    if (descriptor < 0) return errno;
    close(descriptor);
    unlink(probe.c_str());
    return 0;
}

void fill_stream(std::ostream& out, const fs::path& name, const std::function<void(std::ostream&)>& fill) {
    if (out) fill(out);
    if (!out.flush()) throw WriteFailure(cannot_write(name, errno));
}

void write_draft(const fs::path& path, Drafts& drafts, const std::function<void(std::ostream&)>& fill) {
    std::ofstream out(drafts.add(behind_links(path)), std::ios::binary);
    fill_stream(out, path, fill);
    out.close();
    if (!out) throw WriteFailure(cannot_write(path, errno));
}

}  // namespace

fs::path behind_links(fs::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return fs::weakly_canonical(fs::absolute(path), ignored);
}

bool OutputFile::is_standard_output() const {
    return path_ == "-" || (path_ != "/dev/null" && is_open_as(path_, STDOUT_FILENO));
}

bool OutputFile::overwrites(const fs::path& other) const {
    if (is_standard_output()) return OutputFile(other).is_standard_output();
    std::error_code ignored;
    return !is_pipe_or_device(path_) &&
           (fs::equivalent(path_, other, ignored) || behind_links(path_) == behind_links(other));
}

void OutputFile::check() const {
    if (is_standard_output() || is_open_as(path_, STDERR_FILENO)) return;
    if (const int error = obstacle_to_writing(path_); error != 0) throw BadInput(cannot_write(path_, error));
}

void OutputFile::write(const std::function<void(std::ostream&)>& fill) const {
    if (is_standard_output()) {
        fill_stream(std::cout, "standard output", fill);
    } else if (is_open_as(path_, STDERR_FILENO)) {
        fill_stream(std::clog, "standard error", fill);
    } else if (is_pipe_or_device(path_)) {
        std::ofstream out(path_, std::ios::binary);
        fill_stream(out, path_, fill);
    } else {
        Drafts alone;
        write_draft(path_, drafts_ != nullptr ? *drafts_ : alone, fill);
        alone.replace_targets();
    }
}

void OutputFile::write(std::string_view text) const {
    write([&](std::ostream& out) { out << text; });
}

bool is_within(const fs::path& file, const fs::path& place) {
    const fs::path way = behind_links(file).lexically_relative(behind_links(place));
    return !way.empty() && *way.begin() != "..";
}

}  // namespace ouro
