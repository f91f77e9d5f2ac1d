#include "traffic/trace_player.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <string>

#include "traffic/inbox.hpp"
#include "traffic/traffic_core.hpp"

namespace ouro {
namespace {

std::size_t longest_payload(const Trace& trace) {
    std::size_t longest = 0;
    for (MessageIndex index = 0; index < trace.size(); ++index) longest = std::max(longest, trace[index].bytes);
    return longest;
}

/// Each once.
std::vector<Node> receivers_of(const TraceMessage& message, const Torus& torus) {
    std::vector<Node> nodes(message.destinations.begin(), message.destinations.end());
    if (nodes.empty()) {
        nodes = torus.nodes();
        std::erase(nodes, message.source);
    }
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    return nodes;
}

}  // namespace

class TracePlayer::Core final : public TrafficCore {
public:
    Core(const sc_core::sc_module_name& name, TracePlayer& player, Node node)
        : TrafficCore(name, player.network_, player.waker_, node),
          player_(player),
          inbox_("inbox", player.network_.nic(node),
                 [&player, node](std::uint64_t index) { player.receive(static_cast<MessageIndex>(index), node); }) {}

    void schedule(MessageIndex index, Cycle created) {
        released_.emplace(created, index);
        if (sc_core::sc_is_running()) wake_at(created);
    }

private:
    using Released = std::pair<Cycle, MessageIndex>;

    [[nodiscard]] Cycle next_due() const override { return released_.empty() ? never : released_.top().first; }

    /// This cycle's arrivals may release earlier rows, so the inboxes go first.
    void send_what_is_due() override {
        has_yielded_ = !has_yielded_;
        has_yielded_ ? next_trigger(sc_core::SC_ZERO_TIME) : TrafficCore::send_what_is_due();
    }

    void send_next(Nic& nic) override {
        const auto [created, index] = released_.top();
        released_.pop();
        const auto message = player_.trace_[index];
        const auto receivers = receivers_of(message, player_.network_.torus());
        const auto bytes = player_.payloads_.of(index, message.bytes);
        for (const Node receiver : receivers) player_.cores_[number(receiver)]->inbox_.expect(node(), bytes, index);
        player_.progress_[index].copies_left = static_cast<std::uint32_t>(receivers.size());
        nic.send({.destinations = receivers, .bytes = bytes, .plan = message.plan, .created = created, .name = index});
        player_.note({index, Wait::Until::sent, {}});
    }

    TracePlayer& player_;
    Inbox inbox_;
    std::priority_queue<Released, std::vector<Released>, std::greater<>> released_;
    bool has_yielded_ = false;
};

TracePlayer::TracePlayer(const sc_core::sc_module_name& name, TorusNetwork& network, const Trace& trace,
                         std::uint64_t seed)
    : sc_module(name), network_(network), trace_(trace), payloads_(longest_payload(trace), seed) {
    for (const Node node : network.torus().nodes()) {
        cores_.push_back(std::make_unique<Core>(("core_" + std::to_string(number(node))).c_str(), *this, node));
    }
    for (MessageIndex index = 0; index < trace.size(); ++index) {
        const auto message = trace[index];
        progress_.push_back({message.cycle, static_cast<std::uint32_t>(message.after.size())});
        for (const Wait& wait : message.after) {
            const Node where = wait.until == Wait::Until::received ? message.source : Node{};
            waiters_.push_back({{wait.message, wait.until, where}, index, wait.delay});
        }
        if (message.after.empty()) release(index);
    }
    std::ranges::sort(waiters_, {}, &Waiter::event);
}

TracePlayer::~TracePlayer() = default;

void TracePlayer::release(MessageIndex index) {
    // A message that waits past the end must make the run fail there, not vanish.
    cores_[number(trace_[index].source)]->schedule(index, std::min(progress_[index].earliest, last_cycle));
}

void TracePlayer::note(const Event& event) {
    for (auto waiter = std::ranges::lower_bound(waiters_, event, {}, &Waiter::event);
         waiter != waiters_.end() && waiter->event == event; ++waiter) {
        Progress& progress = progress_[waiter->message];
        progress.earliest = std::max(progress.earliest, network_.now() + waiter->delay);
        if (--progress.waits_left == 0) release(waiter->message);
    }
}

void TracePlayer::receive(MessageIndex index, Node node) {
    note({index, Wait::Until::received, node});
    if (--progress_[index].copies_left == 0) note({index, Wait::Until::arrived, {}});
}

}  // namespace ouro
