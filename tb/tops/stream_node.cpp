#include "tops/stream_node.hpp"

namespace ouro::tb {

StreamNode::StreamNode(Rig& rig, int node, StreamScript its_script, Receive receive)
    : script(std::move(its_script)),
      source(rig, node, "s_axis_t", {"data", "keep", "last", "dest", "user"}),
      sink(rig, node, "m_axis_t", {"data", "keep", "last", "id", "user"}),
      rig_(rig),
      node_(node),
      receive_(std::move(receive)),
      dropped_(rig.signal("dropped", node)) {}

void StreamNode::sample() {
    enum { data, keep, last, id, user };
    for (int fault = 0; fault < dropped_.width; ++fault) {
        flagged_[fault] += dropped_.get()[fault] ? 1 : 0;
        require(flagged_[fault] <= script.faults[fault], "node {} flags fault {} without a cause", node_, fault);
    }
    source.sample();
    require(sink.is_valid() || !is_in_whole_packet || !rig_.has_one_clock(), "node {} pauses a whole packet", node_);
    const std::optional<Transfer> beat = sink.sample();
    if (!beat) return;

    const Transfer& signals = *beat;
    const std::size_t bytes = signals[keep].count();
    require((signals[keep] >> bytes).none(), "node {}'s tkeep has a gap", node_);
    require(signals[last][0] || static_cast<int>(bytes) == sink.width(keep), "node {} gives a short beat", node_);
    ArrivedBeat arrived{static_cast<int>(signals[id].to_ulong()), signals[user][0]};
    for (std::size_t lane = 0; lane < bytes; ++lane) {
        arrived.tokens.push_back(static_cast<int>((signals[data] >> 8 * lane & Bits(0xff)).to_ulong()));
    }
    if (signals[last][0]) arrived.tokens.push_back(Token::end);
    receive_(node_, arrived);
}

/// Across clocks, faults in quick succession may be flagged as one.
bool StreamNode::is_over(const StreamScript::Wait& wait) const {
    for (std::size_t fault = 0; fault < flagged_.size(); ++fault) {
        if (flagged_[fault] < (rig_.has_one_clock() ? wait.faults[fault] : std::min(wait.faults[fault], 1)))
            return false;
    }
    return source.queue.empty() && tokens_arrived >= wait.tokens;
}

void StreamNode::drive() {
    const auto waits = [&] { return !script.waits.empty() && script.waits.front().beat == next_beat_; };
    while (waits() && is_over(script.waits.front())) script.waits.pop_front();
    if (source.queue.empty() && !waits() && next_beat_ < script.beats.size()) {
        const auto& [address, data, keep, last] = script.beats[next_beat_++];
        source.queue.push_back(
            transfer(data, keep, last, address.node, address.set << 1 | Bits(address.multicast ? 1 : 0)));
    }
    source.drive();
    sink.drive(is_listening);
}

}  // namespace ouro::tb
