#include <algorithm>
#include <set>

#include "tops/benches.hpp"
#include "tops/stream_node.hpp"

namespace ouro::tb {
namespace {

/// A script at each node, from a reset on. Every byte must arrive once, in order, at the right node.
class StreamEpisode {
public:
    StreamEpisode(Rig& rig, const std::function<StreamScript(int)>& script_of, StreamNode::Receive receive = {})
        : rig_(rig), last_streams_(rig.nodes()) {
        rig.reset();
        if (!receive) receive = [this](int node, const ArrivedBeat& beat) { compare(node, beat); };
        for (int node = 0; node < rig.nodes(); ++node) {
            agents_.push_back(&nodes.emplace_back(rig, node, script_of(node), receive));
        }
    }

    /// A sender's pauses are too short to cut a packet.
    void pause_at_random() {
        for (StreamNode& node : nodes) {
            node.source.pace = Pace::random(rig_, 8);
            node.sink.pace = Pace::random(rig_, 120);
        }
    }

    void run_until(const std::function<bool()>& is_done) { rig_.run(agents_, is_done); }
    void run_for(std::uint64_t cycles) {
        run_until([&, end = rig_.cycle() + cycles] { return rig_.cycle() == end; });
    }
    void finish() {
        run_until([&] { return std::ranges::all_of(nodes, &StreamNode::is_done); });
        run_for(40);  // for strays
    }

    std::deque<StreamNode> nodes;

private:
    void compare(int node, const ArrivedBeat& beat) {
        require(beat.id < rig_.nodes(), "node {} got a beat with tid {}", node, beat.id);
        const std::pair stream{beat.id, beat.multicast};
        require(!nodes[node].is_in_whole_packet || last_streams_[node] == stream,
                "node {} got a beat from node {} inside another's whole packet", node, beat.id);
        require(!nodes[node].is_in_whole_packet || beat.tokens.size() > 1 || beat.tokens[0] != Token::end,
                "node {} got a whole packet with an empty last beat", node);
        last_streams_[node] = stream;
        std::deque<Token>& due = nodes[beat.id].script.due[{node, beat.multicast}];
        for (const int token : beat.tokens) {
            require(!due.empty(), "node {} got more than node {} sent it", node, beat.id);
            require(due.front().byte == token, "node {} got {} from node {}, not {} (-1 is tlast)", node, token,
                    beat.id, due.front().byte);
            nodes[node].is_in_whole_packet = due.front().is_whole && token != Token::end;
            due.pop_front();
            ++nodes[beat.id].tokens_arrived;
        }
    }

    Rig& rig_;
    std::vector<Agent*> agents_;
    std::vector<std::pair<int, bool>> last_streams_;
};

/// Packets to changing sets may overtake each other. Put together by tid, each must still be one that was sent.
void check_changing_sets(Rig& rig) {
    std::multiset<std::tuple<int, int, std::vector<int>>> due;  // receiver, source, tokens
    const auto script_of = [&](int source) {
        StreamScript script(rig);
        for (int packet = 0; packet < 80; ++packet) {
            Bits set = rig.random_bits(rig.nodes());
            set.set(rig.below(rig.nodes()));
            send_packet(rig, script, {0, set, true}, 1 + rig.below(rig.chance(50) ? 2 : 2 * rig.parameter("MaxBeats")));
            for (const auto& [stream, tokens] : std::exchange(script.due, {})) {
                std::vector<int> bytes;
                for (const Token& token : tokens) bytes.push_back(token.byte);
                due.emplace(stream.first, source, bytes);
            }
        }
        return script;
    };
    std::map<std::pair<int, int>, std::vector<int>> unfinished;
    StreamEpisode episode(rig, script_of, [&](int node, const ArrivedBeat& beat) {
        std::vector<int>& tokens = unfinished[{node, beat.id}];
        tokens.insert(tokens.end(), beat.tokens.begin(), beat.tokens.end());
        if (tokens.back() != Token::end) return;
        const int source = beat.id % static_cast<int>(std::bit_ceil<unsigned>(std::max(2, rig.nodes())));
        const auto sent = due.find({node, source, std::exchange(tokens, {})});
        require(sent != due.end(), "node {} got a packet with tid {} that was not sent", node, beat.id);
        due.erase(sent);
    });
    episode.pause_at_random();
    episode.run_until([&] { return due.empty(); });
}

/// The cycles from a source's first beat until its neighbour shows the first, and until it has all.
std::pair<std::uint64_t, std::uint64_t> time_script(Rig& rig, int from, int to,
                                                    const std::function<void(StreamScript&)>& write) {
    StreamEpisode episode(rig, [&](int node) {
        StreamScript script(rig);
        if (node == from) write(script);
        script.pause();
        return script;
    });
    episode.run_until([&] { return episode.nodes[from].source.is_valid(); });
    const std::uint64_t start = rig.cycle();
    episode.run_until([&] { return episode.nodes[to].sink.is_valid(); });
    const std::uint64_t first = rig.cycle() - start;
    episode.run_until([&] { return episode.nodes[from].tokens_arrived == episode.nodes[from].script.tokens; });
    return {first, rig.cycle() - start};
}

}  // namespace

std::string check_streams(Rig& rig, int episodes) {
    std::size_t bytes = 0;
    for (int count = 0; count < episodes; ++count) {
        if (count % 4 == 3) check_changing_sets(rig);
        const int favourite = static_cast<int>(rig.below(rig.nodes()));
        StreamEpisode episode(rig, [&](int) { return random_script(rig, favourite); });
        episode.pause_at_random();
        if (rig.chance(40)) {  // Every buffer on the way to it fills.
            episode.nodes[favourite].is_listening = false;
            episode.run_for(200 + 8 * rig.parameter("MaxBeats"));
            episode.nodes[favourite].is_listening = true;
        }
        if (rig.chance(20)) {  // The next reset comes in the middle of the traffic.
            episode.run_for(rig.below(200));
        } else {
            episode.finish();
        }
        for (const StreamNode& node : episode.nodes) bytes += node.tokens_arrived;
    }
    return fmt::format("{} bytes in {} cycles", bytes, rig.cycle());
}

std::string time_streams(Rig& rig) {
    const std::uint64_t longest = rig.parameter("MaxBeats");
    const std::uint64_t flush = rig.parameter("FlushCycles");
    const auto packet = [&](std::uint64_t beats, bool ends = true) {
        const auto way = [&](int from, int to) {
            return time_script(rig, from, to,
                               [&](StreamScript& script) { send_packet(rig, script, {to}, beats, ends); });
        };
        const auto there = way(0, 1);
        require(way(1, 0) == there, "{} beats take longer one way than the other", beats);
        return there;
    };
    for (const std::uint64_t beats : {std::uint64_t{1}, longest}) {
        const std::uint64_t cycles = packet(beats).first;
        require(cycles == 2 * beats + 10, "{} beats show at a neighbour after {} cycles", beats, cycles);
    }
    if (flush > 0) {
        const std::uint64_t uncut = packet(1, false).first;
        require(uncut == 13 + flush, "a beat without tlast shows at a neighbour after {} cycles", uncut);
        const std::uint64_t cut = packet(longest + 1, false).second;
        require(cut <= 3 * longest + 32, "the rest of a packet that was cut takes {} cycles", cut);
    }

    const std::uint64_t beats = 40 * longest;
    const auto [first, all] = packet(beats);
    const double rate = static_cast<double>(beats) / static_cast<double>(all - first);
    require(all - first <= beats + 40 * 2, "a long stream carries {:.3f} beats a cycle", rate);
    return fmt::format("a beat reaches a neighbour in 12 cycles; a long stream carries {:.3f} beats a cycle", rate);
}

}  // namespace ouro::tb
