#pragma once

#include <filesystem>

namespace ouro {

/// New files and folders that wait, each beside the one that it is to replace, until all of them are whole. Those that
/// are left go when this does, or when a signal ends the process.
class Drafts {
public:
    Drafts() = default;
    Drafts(const Drafts&) = delete;
    Drafts& operator=(const Drafts&) = delete;
    ~Drafts();

    /// Where to put the draft for `target`, which is no symbolic link. The folder around it is its own, and goes with
    /// it. Throws RunFailure.
    std::filesystem::path add(const std::filesystem::path& target);
    /// Puts each in its target's place, with the target's permissions. Throws RunFailure.
    void replace_targets();
};

/// For a signal's handler that is about to end the process.
void discard_all_drafts();

}  // namespace ouro
