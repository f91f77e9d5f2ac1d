#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string_view>
#include <utility>

#include "formats/drafts.hpp"

namespace ouro {

/// A file that a command writes once its work is done. "-" is standard output.
class OutputFile {
public:
    OutputFile() = default;
    /// With `drafts`, what is written waits among them.
    explicit OutputFile(std::filesystem::path path, Drafts* drafts = nullptr)
        : path_(std::move(path)), drafts_(drafts) {}

    /// False if none was asked for.
    explicit operator bool() const { return !path_.empty(); }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// "-", or another name for the same stream.
    [[nodiscard]] bool is_standard_output() const;
    /// True if writing this would spoil `other`, an input or another output.
    [[nodiscard]] bool overwrites(const std::filesystem::path& other) const;

    /// Throws BadInput unless it can be written. Touches nothing.
    void check() const;

    /// Replaces a file in one step, through any symbolic link; streams to a pipe or a device.
    /// Throws RunFailure, and a file is then as it was.
    void write(const std::function<void(std::ostream&)>& fill) const;
    void write(std::string_view text) const;

private:
    std::filesystem::path path_;
    Drafts* drafts_ = nullptr;
};

/// Where the file is or will be. Unlike `weakly_canonical` alone, this follows a link to a file that is not there yet.
std::filesystem::path behind_links(std::filesystem::path path);

/// True if `file` is `place` or lies in it, under whatever names, and whether or not they exist.
bool is_within(const std::filesystem::path& file, const std::filesystem::path& place);

}  // namespace ouro
