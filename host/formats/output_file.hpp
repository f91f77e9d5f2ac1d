#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string_view>
#include <utility>

namespace ouro {

/// A file that a command writes once its work is done. "-" is standard output.
class OutputFile {
public:
    OutputFile() = default;
    explicit OutputFile(std::filesystem::path path) : path_(std::move(path)) {}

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
};

}  // namespace ouro
