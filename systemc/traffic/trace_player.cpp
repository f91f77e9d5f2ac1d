#include "traffic/trace_player.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <string>

#include "traffic/traffic_core.hpp"

namespace ouro {
namespace {

std::size_t longest_payload(const Trace& trace) {
    std::size_t longest = 0;
    for (MessageIndex index = 0; index < trace.size(); ++index) longest = std::max(longest, trace[index].bytes);
    return longest;
}

}  // namespace

class TracePlayer::Core final : public TrafficCore {
public:
    Core(const sc_core::sc_module_name& name, TracePlayer& player, Node node)
        : TrafficCore(name, player.network_, player.waker_, node), player_(player) {}

    void schedule(MessageIndex index, Cycle created) {
        released_.emplace(created, index);
        if (sc_core::sc_is_running()) wake_at(created);
    }

private:
    using Released = std::pair<Cycle, MessageIndex>;

    [[nodiscard]] Cycle next_due() const override { return released_.empty() ? Waker::never : released_.top().first; }

    void send_next(Nic& nic) override {
        const auto [created, index] = released_.top();
        released_.pop();
        auto message = player_.trace_[index];
        std::vector<Node> others;
        if (message.destinations.empty()) {
            others = player_.network_.torus().nodes();
            std::erase(others, message.source);
            message.destinations = others;
        }
        nic.send({.destinations = message.destinations,
                  .bytes = player_.payloads_.of(index, message.bytes),
                  .created = created,
                  .name = index});
    }

    TracePlayer& player_;
    std::priority_queue<Released, std::vector<Released>, std::greater<>> released_;
};

TracePlayer::TracePlayer(const sc_core::sc_module_name& name, TorusNetwork& network, const Trace& trace,
                         std::uint64_t seed)
    : sc_module(name), network_(network), trace_(trace), payloads_(longest_payload(trace), seed) {
    for (const Node node : network.torus().nodes()) {
        cores_.push_back(std::make_unique<Core>(("core_" + std::to_string(number(node))).c_str(), *this, node));
    }
    for (MessageIndex index = 0; index < trace.size(); ++index) {
        const auto after = trace[index].after;
        still_awaited_.push_back(after.size());
        for (const MessageIndex awaited : after) waits_.emplace_back(awaited, index);
        if (after.empty()) release(index, 0);
    }
    std::ranges::sort(waits_);
    network.observe(*this);
}

TracePlayer::~TracePlayer() = default;

void TracePlayer::release(MessageIndex index, Cycle earliest) {
    const auto message = trace_[index];
    cores_[number(message.source)]->schedule(index, std::max(message.cycle, earliest));
}

void TracePlayer::message_finished(Cycle cycle, const MessageRecord& message) {
    last_arrival_ = std::max(last_arrival_, cycle);
    const auto index = static_cast<MessageIndex>(message.name);
    for (auto wait = std::ranges::lower_bound(waits_, std::pair(index, MessageIndex{0}));
         wait != waits_.end() && wait->first == index; ++wait) {
        if (--still_awaited_[wait->second] == 0) release(wait->second, cycle);
    }
}

}  // namespace ouro
