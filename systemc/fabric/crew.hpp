#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace ouro {

/// Threads that do one short job together, over and over. The caller is member 0.
class Crew {
public:
    /// `job` is given the member's number, and must not throw.
    Crew(int members, std::function<void(int)> job);
    ~Crew();

    /// Returns when every member has done the job once.
    void run();

private:
    void serve(int member);

    std::function<void(int)> job_;
    std::atomic<unsigned> rounds_started_ = 0;
    std::atomic<unsigned> jobs_done_ = 0;
    bool is_dismissed_ = false;
    std::vector<std::jthread> others_;
};

}  // namespace ouro
