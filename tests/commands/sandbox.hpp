#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "formats/json_result.hpp"

namespace ouro::test {

struct Outcome {
    int exit_code;
    std::string out;
    std::string err;
    long peak_kilobytes;
};

/// A fixture: a temporary folder in which to run the built programs as a user would.
class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    [[nodiscard]] std::filesystem::path path(std::string_view name) const { return root_ / "a folder" / name; }
    std::filesystem::path write(std::string_view name, std::string_view text) const;
    [[nodiscard]] std::string read(std::string_view name) const;

    /// Runs a line of `sh` in the folder, with the built programs first on PATH.
    Outcome shell(const std::string& line) const;
    /// Runs a line that must succeed, with " --json -" added.
    Json json(const std::string& line) const;
    /// Checks that a line exits with 2, prints only one line of complaint that holds `cause`, and changes no file.
    void check_refused(const std::string& line, std::string_view cause) const;

private:
    [[nodiscard]] std::string snapshot() const;

    std::filesystem::path root_;
};

}  // namespace ouro::test
