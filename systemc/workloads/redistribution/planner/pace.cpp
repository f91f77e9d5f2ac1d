#include "workloads/redistribution/planner/pace.hpp"

#include <algorithm>
#include <functional>
#include <limits>

namespace ouro::redistribution {
namespace {

class Flows {
public:
    Flows(std::span<const RoutedStep> steps, std::span<const int> receivers, int link_count)
        : steps_(steps),
          receivers_(receivers),
          next_step_(receivers.size()),
          waits_(receivers.size() * (steps.size() + 1)),
          sharers_(link_count) {
        for (std::size_t step = 0; step < steps.size(); ++step) {
            for (const RoutedMessage& message : steps[step]) {
                const int place = receivers[message.target];
                if (place >= 0) waits_before(step + 1, place) = !message.links.empty();
            }
        }
    }

    Pace run() {
        for (int place = 0; place < std::ssize(receivers_); ++place) go_on(place);
        while (!flows_.empty()) flow_until_an_arrival();
        return pace_;
    }

private:
    struct Flow {
        const RoutedMessage* message;
        std::size_t step;
        double left;
        int slowdown = 1;

        /// Those that are nearly there arrive with the first, which saves a round for each.
        [[nodiscard]] bool is_under_way() const { return 100 * left > static_cast<double>(message->length); }
    };

    std::vector<bool>::reference waits_before(std::size_t step, int place) {
        return waits_[step * receivers_.size() + place];
    }

    void go_on(int place) {
        for (auto& step = next_step_[place]; step < steps_.size() && !waits_before(step, place); ++step) {
            const RoutedMessage& message = steps_[step][place];
            for (const int link : message.links) ++sharers_[link];
            if (!message.links.empty()) flows_.push_back({&message, step, static_cast<double>(message.length)});
        }
    }

    void flow_until_an_arrival() {
        double time = std::numeric_limits<double>::max();
        for (Flow& flow : flows_) {
            flow.slowdown = 1;
            for (const int link : flow.message->links) flow.slowdown = std::max(flow.slowdown, sharers_[link]);
            time = std::min(time, flow.left * flow.slowdown);
        }
        pace_.last += time;
        pace_.effort += std::ssize(flows_);
        for (Flow& flow : flows_) flow.left -= time / flow.slowdown;
        const auto first_arrived = std::partition(flows_.begin(), flows_.end(), std::mem_fn(&Flow::is_under_way));
        const std::vector arrived(first_arrived, flows_.end());
        flows_.erase(first_arrived, flows_.end());
        for (const Flow& flow : arrived) arrive(flow);
    }

    void arrive(const Flow& flow) {
        for (const int link : flow.message->links) --sharers_[link];
        pace_.mean += pace_.last / static_cast<double>(steps_.size() * receivers_.size());
        const int place = receivers_[flow.message->target];
        if (place < 0) return;
        waits_before(flow.step + 1, place) = false;
        go_on(place);
    }

    std::span<const RoutedStep> steps_;
    std::span<const int> receivers_;
    std::vector<std::size_t> next_step_;  ///< By place.
    std::vector<bool> waits_;
    std::vector<int> sharers_;  ///< By link.
    std::vector<Flow> flows_;
    Pace pace_;
};

}  // namespace

Pace estimated_pace(std::span<const RoutedStep> steps, std::span<const int> receivers, int link_count) {
    return Flows(steps, receivers, link_count).run();
}

}  // namespace ouro::redistribution
