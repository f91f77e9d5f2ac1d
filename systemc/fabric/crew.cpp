#include "fabric/crew.hpp"

#include <utility>

namespace ouro {
namespace {

/// Waking a sleeping thread takes about as long as a cycle's work, so a waiter first polls, giving way to others.
void await(const std::atomic<unsigned>& counter, unsigned target) {
    constexpr int polls_before_sleep = 1000;
    int polls = 0;
    for (unsigned seen = counter; seen != target; seen = counter) {
        if (++polls < polls_before_sleep) {
            std::this_thread::yield();
        } else {
            counter.wait(seen);
        }
    }
}

void advance(std::atomic<unsigned>& counter) {
    ++counter;
    counter.notify_all();
}

}  // namespace

Crew::Crew(int members, std::function<void(int)> job) : job_(std::move(job)) {
    for (int member = 1; member < members; ++member) others_.emplace_back([this, member] { serve(member); });
}

Crew::~Crew() {
    is_dismissed_ = true;
    advance(rounds_started_);
}

void Crew::run() {
    advance(rounds_started_);
    job_(0);
    await(jobs_done_, rounds_started_ * static_cast<unsigned>(others_.size()));
}

void Crew::serve(int member) {
    for (unsigned round = 1;; ++round) {
        await(rounds_started_, round);
        if (is_dismissed_) return;
        job_(member);
        advance(jobs_done_);
    }
}

}  // namespace ouro
