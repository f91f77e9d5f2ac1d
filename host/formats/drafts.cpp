#include "formats/drafts.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <list>

#include "support/write_failure.hpp"

namespace ouro {
namespace {

struct Draft {
    std::filesystem::path folder;
    std::filesystem::path file;
    std::filesystem::path target;
    const Drafts* owner;
};

constexpr std::array ending_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};

// A signal's handler can only reach globals.
std::list<Draft> all_drafts;
std::array<struct sigaction, NSIG> earlier_actions;

/// Holds those signals back for as long as it lives.
class Undisturbed {
public:
    Undisturbed() {
        sigset_t held;
        sigemptyset(&held);
        for (const int signal : ending_signals) sigaddset(&held, signal);
        pthread_sigmask(SIG_BLOCK, &held, &before_);
    }
    Undisturbed(const Undisturbed&) = delete;
    Undisturbed& operator=(const Undisturbed&) = delete;
    ~Undisturbed() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

/// A signal's handler may not call `std::filesystem::remove_all`, which allocates.
void remove_tree(int parent, const char* name) {
    if (name == std::string_view(".") || name == std::string_view("..") || unlinkat(parent, name, 0) == 0) return;
    const int folder = openat(parent, name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    alignas(dirent64) std::array<char, 1024> entries{};
    for (ssize_t bytes = 0; (bytes = getdents64(folder, entries.data(), entries.size())) > 0;) {
        for (ssize_t offset = 0; offset < bytes;) {
            const auto* entry = reinterpret_cast<const dirent64*>(&entries[offset]);
            remove_tree(folder, entry->d_name);
            offset += entry->d_reclen;
        }
    }
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void discard(const Draft& draft) {
    remove_tree(AT_FDCWD, draft.folder.c_str());
}

WriteFailure cannot_replace(const std::filesystem::path& target) {
    return WriteFailure{fmt::format("cannot write {}: {}", target.string(), std::strerror(errno))};
}

void discard_all_and_end(int signal) {
    discard_all_drafts();
    sigaction(signal, &earlier_actions[signal], nullptr);
    raise(signal);
}

void watch_signals() {
    for (const int signal : ending_signals) {
        sigaction(signal, nullptr, &earlier_actions[signal]);
        if (earlier_actions[signal].sa_handler != SIG_IGN) std::signal(signal, discard_all_and_end);
    }
}

void forget_drafts_of(const Drafts* owner) {
    const auto forgotten = all_drafts.remove_if([&](const Draft& draft) {
        if (draft.owner == owner) discard(draft);
        return draft.owner == owner;
    });
    if (forgotten == 0 || !all_drafts.empty()) return;
    for (const int signal : ending_signals) sigaction(signal, &earlier_actions[signal], nullptr);
}

}  // namespace

void discard_all_drafts() {
    for (const Draft& draft : all_drafts) discard(draft);
}

Drafts::~Drafts() {
    const Undisturbed undisturbed;
    forget_drafts_of(this);
}

std::filesystem::path Drafts::add(const std::filesystem::path& target) {
    const Undisturbed undisturbed;
    // In a folder of its own the draft has a safe name, and yet the permissions of any new file.
    auto folder = (target.parent_path() / ".ouro-XXXXXX").string();
    if (mkdtemp(folder.data()) == nullptr) throw cannot_replace(target);
    if (all_drafts.empty()) watch_signals();
    return all_drafts.emplace_back(Draft{folder, folder + "/draft", target, this}).file;
}

void Drafts::replace_targets() {
    const Undisturbed undisturbed;
    for (const Draft& draft : all_drafts) {
        if (draft.owner != this) continue;
        std::error_code ignored;
        const auto old = status(draft.target, ignored);
        if (exists(old)) permissions(draft.file, old.permissions(), ignored);
        if (is_directory(old) && is_directory(draft.file)) rename(draft.target, draft.folder / "old", ignored);
        if (rename(draft.file.c_str(), draft.target.c_str()) != 0) throw cannot_replace(draft.target);
    }
    forget_drafts_of(this);
}

}  // namespace ouro
