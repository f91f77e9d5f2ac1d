#include <algorithm>
#include <bit>

#include "tops/axi_manager.hpp"
#include "tops/axi_subordinate.hpp"
#include "tops/benches.hpp"

namespace ouro::tb {
namespace {

struct AxiNode : Agent {
    AxiNode(Rig& rig, int node, AxiBoard& board) : manager(rig, node, board), subordinate(rig, node, board) {}

    void sample() override {
        manager.sample();
        subordinate.sample();
    }
    void drive() override {
        manager.drive();
        subordinate.drive();
    }

    AxiManager manager;
    AxiSubordinate subordinate;
};

/// A manager and a subordinate at each node, from a reset on.
class AxiEpisode {
public:
    explicit AxiEpisode(Rig& rig) : board(rig), rig_(rig) {
        rig.reset();
        for (int node = 0; node < rig.nodes(); ++node) agents_.push_back(&nodes.emplace_back(rig, node, board));
    }

    int random_target() {
        for (;;) {
            if (const int node = static_cast<int>(rig_.below(rig_.nodes())); board.has_range(node)) return node;
        }
    }

    void run_until(const std::function<bool()>& is_done) { rig_.run(agents_, is_done); }
    void run_for(std::uint64_t cycles) {
        run_until([&, end = rig_.cycle() + cycles] { return rig_.cycle() == end; });
    }
    /// Until every manager that listens has all its responses.
    void finish() {
        const auto is_done = [](const AxiNode& node) {
            return !node.manager.is_listening || node.manager.unfinished() == 0;
        };
        run_until([&] { return std::ranges::all_of(nodes, is_done); });
    }

    AxiBoard board;
    std::deque<AxiNode> nodes;

private:
    Rig& rig_;
    std::vector<Agent*> agents_;
};

void issue_at_random(Rig& rig, AxiEpisode& episode, int manager, int favourite) {
    const bool is_brief = rig.chance(50);
    const int multicast_percent = rig.chance(40) ? 0 : rig.chance(50) ? 30 : 90;
    Bits set = rig.random_bits(rig.nodes());
    for (int count = is_brief ? 40 : 10; count > 0; --count) {
        const int target = rig.chance(60) ? favourite : episode.random_target();
        Transaction transaction = episode.board.random_transaction(manager, target, rig.chance(50), is_brief ? 2 : 256);
        if (rig.chance(30)) set = rig.random_bits(rig.nodes());
        transaction.set = set;
        transaction.multicast = transaction.is_write && rig.chance(multicast_percent);
        episode.nodes[manager].manager.issue(std::move(transaction));
    }
}

std::uint64_t run_random_episode(Rig& rig) {
    AxiEpisode episode(rig);
    const int favourite = episode.random_target();
    for (int node = 0; node < rig.nodes(); ++node) {
        issue_at_random(rig, episode, node, favourite);
        episode.nodes[node].manager.pause_at_random();
        episode.nodes[node].manager.reads_wait_for_writes = rig.chance(20);
        episode.nodes[node].subordinate.pause_at_random();
    }
    // A manager that takes no response must hold up no other.
    AxiManager& deaf = episode.nodes[rig.below(rig.nodes())].manager;
    deaf.is_listening = rig.chance(60);
    if (rig.chance(40)) {  // Every buffer on the way to it fills.
        episode.nodes[favourite].subordinate.is_answering = false;
        episode.run_for(500);
        episode.nodes[favourite].subordinate.is_answering = true;
    }
    if (rig.chance(20)) {  // The next reset comes in the middle of the traffic.
        episode.run_for(rig.below(300));
    } else {
        episode.finish();
        deaf.is_listening = true;
        episode.finish();
        episode.run_for(40);  // for strays
    }
    std::uint64_t finished = 0;
    for (const AxiNode& node : episode.nodes) finished += node.manager.finished;
    return finished;
}

/// All managers keep one subordinate overloaded. Each must get on meanwhile.
void check_overload(Rig& rig) {
    AxiEpisode episode(rig);
    const int target = episode.random_target();
    const std::uint64_t share = 12;
    episode.run_until([&] {
        std::uint64_t total = 0;
        bool all_are_served = true;
        for (int node = 0; node < rig.nodes(); ++node) {
            AxiManager& manager = episode.nodes[node].manager;
            while (manager.unfinished() < 16)
                manager.issue(episode.board.random_transaction(node, target, rig.chance(50), 4));
            total += manager.finished;
            all_are_served = all_are_served && manager.finished >= share;
        }
        require(total < 30 * share * rig.nodes(), "a manager starves while the others overload node {}", target);
        return all_are_served;
    });
}

/// A burst from the start of the manager's first page.
Transaction whole_words(Rig& rig, int manager, int target, bool is_write, int beats, const Bits& set = 0) {
    const int bits = rig.parameter("DataBits");
    const Burst burst{rig.parameter("Bases", target) + manager * page_bytes, beats,
                      std::countr_zero<unsigned>(bits / 8)};
    Transaction transaction{is_write, burst, 0, set.any(), set};
    if (is_write) transaction.data.assign(beats, {rig.random_bits(bits), rig.random_bits(bits / 8)});
    return transaction;
}

/// Node 0 and its neighbours along x each have a way of their own into node 0, for requests and for responses. Those
/// ways take turns, whichever of them are busy.
void check_turns(Rig& rig, const std::vector<int>& nodes) {
    const auto spread = [&](const auto& count) {
        const auto [least, most] = std::ranges::minmax(nodes, {}, count);
        return count(most) - count(least);
    };
    {
        AxiEpisode asking(rig);
        for (const int node : nodes) {
            for (int count = 0; count < 8; ++count)
                asking.nodes[node].manager.issue(whole_words(rig, node, 0, true, 32));
        }
        const auto finished = [&](int node) { return asking.nodes[node].manager.finished; };
        asking.run_until([&] {
            require(spread(finished) <= 2, "the writes of node 0's neighbours do not take turns");
            return finished(nodes.front()) == 8;
        });
    }
    AxiEpisode answering(rig);
    for (const int node : nodes) answering.nodes[0].manager.issue(whole_words(rig, 0, node, false, 160));
    const auto unsent = [&](int node) { return answering.nodes[node].subordinate.unsent_beats(); };
    answering.run_for(40);
    answering.run_until([&] {
        require(spread(unsent) <= 32, "the read data of node 0's neighbours does not take turns");
        return answering.nodes[0].manager.unfinished() == 0;
    });
}

/// The cycles that a manager needs for a burst of whole words to each of `targets` in turn, or to `set` at once.
std::uint64_t time_bursts(Rig& rig, int from, bool is_write, const std::vector<int>& targets, int beats,
                          const Bits& set = 0) {
    AxiEpisode episode(rig);
    AxiManager& manager = episode.nodes[from].manager;
    for (const int target : targets) manager.issue(whole_words(rig, from, target, is_write, beats, set));
    episode.run_until([&] { return manager.is_asking(); });
    const std::uint64_t start = rig.cycle();
    episode.finish();
    return rig.cycle() - start - 1;
}

}  // namespace

std::string check_transactions(Rig& rig, int episodes) {
    std::uint64_t finished = 0;
    for (int count = 0; count < episodes; ++count) finished += run_random_episode(rig);
    check_overload(rig);
    return fmt::format("{} transactions in {} cycles", finished, rig.cycle());
}

std::string time_transactions(Rig& rig) {
    // The worse of both ways between nodes 0 and 1.
    const auto cycles = [&](bool is_write, std::size_t bursts, int beats) {
        const std::uint64_t there = time_bursts(rig, 0, is_write, std::vector(bursts, 1), beats);
        return std::max(there, time_bursts(rig, 1, is_write, std::vector(bursts, 0), beats));
    };
    const std::uint64_t latency = cycles(false, 1, 1);
    require(latency <= 17, "a word from a neighbour takes {} cycles", latency);
    const double reads = 16 * 256 / static_cast<double>(cycles(false, 16, 256));
    const double writes = 16 * 256 / static_cast<double>(cycles(true, 16, 256));
    require(reads >= 0.99 && writes >= 0.96, "long bursts carry {:.3f} beats a cycle read, {:.3f} written", reads,
            writes);

    check_turns(rig, {0, 1});
    if (const int last = rig.parameter("SizeX") - 1; last > 1) {
        for (const auto& nodes : {std::vector{0, last}, {1, last}, {0, 1, last}}) check_turns(rig, nodes);
    }

    std::vector<int> others;
    Bits set;
    for (int node = 1; node < rig.nodes(); ++node) {
        others.push_back(node);
        set.set(node);
    }
    const int beats = 8 * 1024 / rig.parameter("DataBits");
    const std::uint64_t one_by_one = time_bursts(rig, 0, true, others, beats);
    const std::uint64_t at_once = time_bursts(rig, 0, true, {1}, beats, set);
    require(others.size() * at_once <= 2 * one_by_one, "a multicast takes {} cycles, and its unicasts {}", at_once,
            one_by_one);
    return fmt::format(
        "a word from a neighbour in {} cycles; long bursts at {:.3f} beats a cycle read, {:.3f} written; "
        "1 KiB to {} nodes in {} cycles, or one by one in {}",
        latency, reads, writes, others.size(), at_once, one_by_one);
}

}  // namespace ouro::tb
