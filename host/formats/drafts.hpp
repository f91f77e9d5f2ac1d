#pragma once

#include <filesystem>

namespace ouro {

/// New files that wait, each beside the file that it is to replace, until all of them are whole. Those that are left
/// go when this does, or when a signal ends the process.
class Drafts {
public:
    Drafts() = default;
    Drafts(const Drafts&) = delete;
    Drafts& operator=(const Drafts&) = delete;
    ~Drafts();

    /// Where to write the draft for `target`, which is no symbolic link. Empty if there is no such place, with `errno`.
    std::filesystem::path add(const std::filesystem::path& target);
    /// Puts each in its target's place, with the target's permissions. Throws RunFailure.
    void replace_targets();
};

}  // namespace ouro
