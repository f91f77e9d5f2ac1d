#include "formats/drafts.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <list>

#include "support/errors.hpp"

namespace ouro {
namespace {

struct Draft {
    std::filesystem::path folder;
    std::filesystem::path file;
    std::filesystem::path target;
    const Drafts* owner;
};

constexpr std::array ending_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXFSZ};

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

void discard(const Draft& draft) {
    unlink(draft.file.c_str());
    rmdir(draft.folder.c_str());
}

void discard_all_and_end(int signal) {
    for (const Draft& draft : all_drafts) discard(draft);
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

Drafts::~Drafts() {
    const Undisturbed undisturbed;
    forget_drafts_of(this);
}

std::filesystem::path Drafts::add(const std::filesystem::path& target) {
    const Undisturbed undisturbed;
    // In a folder of its own the draft has a safe name, and yet the permissions of any new file.
    auto folder = (target.parent_path() / ".ouro-XXXXXX").string();
    if (mkdtemp(folder.data()) == nullptr) return {};
    if (all_drafts.empty()) watch_signals();
    return all_drafts.emplace_back(Draft{folder, folder + "/draft", target, this}).file;
}

void Drafts::replace_targets() {
    const Undisturbed undisturbed;
    for (const Draft& draft : all_drafts) {
        if (draft.owner != this) continue;
        std::error_code ignored;
        if (const auto old = status(draft.target, ignored); exists(old))
            permissions(draft.file, old.permissions(), ignored);
        if (rename(draft.file.c_str(), draft.target.c_str()) == 0) continue;
        throw RunFailure(fmt::format("cannot write {}: {}", draft.target.string(), std::strerror(errno)));
    }
    forget_drafts_of(this);
}

}  // namespace ouro
