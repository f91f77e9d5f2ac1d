#include "mpi/collectives/rehearsal.hpp"

#include <deque>
#include <list>
#include <map>
#include <set>

#include "mpi/collectives/methods.hpp"
#include "mpi/runtime/combiner.hpp"

namespace ouro::mpi {
namespace {

class Actor;

/// Pairs sends with receives, and says when each ends.
class Stage {
public:
    Stage(const MpiOptions& mpi_options, LinkBudget& links) : options(mpi_options), links_(links) { links.clear(); }

    void send(Actor& actor, int to, std::size_t bytes);
    void multicast(Actor& actor, const Group& group, std::size_t bytes);
    void receive(Actor& actor, int from, bool is_multicast);
    void combine(Actor& actor, const Group& group, int root, const Combining& combining, std::size_t bytes);

    const MpiOptions& options;
    std::set<std::pair<double, int>> ready;  ///< When, and the actor's place.
    std::map<Node, double> core_free_at;

private:
    struct Half {
        Actor* waiter;  ///< Null for a send that is already on its way.
        double cycle;   ///< Its arrival then; else when it was started.
        std::size_t bytes = 0;
    };
    struct Pair {
        std::list<Half> sends;
        std::list<Half> receives;
    };
    using Key = std::tuple<int, int, bool>;

    void add(const Key& key, std::list<Half> Pair::*side, Half half);

    LinkBudget& links_;
    std::map<Key, Pair> pairs_;
    std::map<int, Actor*> contributors_;  ///< By rank.
};

/// A rank that keeps only a clock.
class Actor final : public Transport {
public:
    Actor(Stage& stage, const Group& group, int place)
        : rank(group.members()[place]), node(stage.options.placement.nodes[rank]), stage_(stage), place_(place) {}

    void send(int to, const Buffer& buffer) override {
        work(stage_.options.overhead);
        stage_.send(*this, to, buffer.size());
    }
    void receive(int from, const Buffer& /*buffer*/) override { stage_.receive(*this, from, false); }
    void multicast(const Group& group, Bytes bytes) override {
        work(stage_.options.overhead);
        stage_.multicast(*this, group, bytes.size());
    }
    void receive_multicast(const Group& /*group*/, int from, Bytes /*bytes*/) override {
        stage_.receive(*this, from, true);
    }
    void combine_in_nics(const Group& group, int root, const Combining& combining, Bytes data) override {
        work(stage_.options.overhead);
        stage_.combine(*this, group, root, combining, data.size());
    }
    [[nodiscard]] bool has_started_any() const override { return true; }
    void copy(const Buffer& from, const Buffer& /*to*/) override { work_on(from.size()); }
    void combine(const Reduction& /*reduction*/, Bytes left, Bytes /*right*/) override { work_on(left.size()); }

    void expect() { ++unfinished_; }
    /// A transfer ends at `cycle`, and costs this rank `cycles` then.
    void finish(double cycle, double cycles) {
        ends_.emplace(cycle, cycles);
        if (--unfinished_ == 0 && !is_running_) get_ready();
    }
    void resume() {
        for (const auto& [cycle, cycles] : std::exchange(ends_, {})) {
            clock = std::max(clock, cycle);
            work(cycles);
        }
        is_running_ = true;
        std::exchange(waiting, {}).resume();
        is_running_ = false;
        if (waiting && unfinished_ == 0) get_ready();
    }

    const int rank;
    const Node node;
    double clock = 0;
    Task task;

private:
    void get_ready() { stage_.ready.emplace(ends_.empty() ? clock : std::max(clock, ends_.rbegin()->first), place_); }
    void work(double cycles) {
        double& free_at = stage_.core_free_at[node];
        clock = free_at = std::max(clock, free_at) + cycles / stage_.options.placement.speed(rank);
    }
    void work_on(std::size_t bytes) { work(stage_.options.cycles_for(bytes)); }

    Stage& stage_;
    int place_;
    int unfinished_ = 0;
    bool is_running_ = false;
    std::multimap<double, double> ends_;
};

void Stage::send(Actor& actor, int to, std::size_t bytes) {
    const Key key{actor.rank, to, false};
    if (bytes <= options.eager_limit) {
        return add(key, &Pair::sends,
                   {nullptr, links_.unicast(actor.clock, actor.node, options.placement.nodes[to], bytes)});
    }
    actor.expect();
    add(key, &Pair::sends, {&actor, actor.clock, bytes});
}

void Stage::multicast(Actor& actor, const Group& group, std::size_t bytes) {
    auto nodes = options.placement.nodes_of(group.members());
    std::erase(nodes, actor.node);
    const auto arrivals = links_.multicast(actor.clock, actor.node, nodes, bytes);
    for (const int to : group.members()) {
        if (to != actor.rank)
            add({actor.rank, to, true}, &Pair::sends, {nullptr, arrivals[number(options.placement.nodes[to])]});
    }
}

void Stage::receive(Actor& actor, int from, bool is_multicast) {
    actor.expect();
    add({from, actor.rank, is_multicast}, &Pair::receives, {&actor, actor.clock});
}

/// Plays the whole tree once the last rank has come.
void Stage::combine(Actor& actor, const Group& group, int root, const Combining& combining, std::size_t bytes) {
    actor.expect();
    contributors_[actor.rank] = &actor;
    if (std::ssize(contributors_) < group.size()) return;

    const CombiningTree tree(links_.torus(), options.placement, group.members(), root, combining.shape);
    std::map<Node, double> handed_on;
    const auto total_at = [&](Node node) {
        const CombiningTree::Station& station = tree.stations.at(node);
        const auto adding = static_cast<double>(Combiner::adding_cycles(bytes));
        double cycle = contributors_[station.ranks.front()]->clock;
        for (const int rank : std::span(station.ranks).subspan(1))
            cycle = std::max(cycle, contributors_[rank]->clock) + adding;
        for (const Node child : station.children) cycle = std::max(cycle + adding, handed_on[child]);
        return station.ranks.size() + station.children.size() > 1 ? cycle + Combiner::adder_latency : cycle;
    };
    for (const Node node : tree.senders) {
        handed_on[node] = links_.unicast(total_at(node), node, tree.stations.at(node).parent.value(), bytes,
                                         CombinerPacket::header_bytes);
    }
    const Node top = options.placement.nodes[root];
    handed_on[top] = total_at(top);
    if (combining.is_for_all) {
        const auto arrivals = links_.multicast(handed_on[top], top, tree.senders, bytes, CombinerPacket::header_bytes);
        for (const Node node : tree.senders) handed_on[node] = arrivals[number(node)];
    }
    for (const auto& [rank, contributor] : contributors_)
        contributor->finish(handed_on[contributor->node], combining.is_for_all || rank == root ? options.overhead : 0);
}

void Stage::add(const Key& key, std::list<Half> Pair::*side, Half half) {
    Pair& pair = pairs_[key];
    (pair.*side).push_back(half);
    if (pair.sends.empty() || pair.receives.empty()) return;
    const Half send = pair.sends.front();
    const Half receive = pair.receives.front();
    pair.sends.pop_front();
    pair.receives.pop_front();
    if (pair.sends.empty() && pair.receives.empty()) pairs_.erase(key);

    double arrival = send.cycle;
    if (send.waiter != nullptr) {
        const Node from = send.waiter->node;
        const Node to = receive.waiter->node;
        const double signal = links_.signal(from, to);
        arrival = links_.unicast(std::max(send.cycle + signal, receive.cycle) + signal, from, to, send.bytes);
        send.waiter->finish(arrival - signal, 0);
    }
    receive.waiter->finish(arrival, options.overhead);
}

}  // namespace

double rehearse(const MpiOptions& options, LinkBudget& links, const Group& group, const Job& job, Method method) {
    Stage stage(options, links);
    std::deque<Actor> actors;
    for (int place = 0; place < group.size(); ++place) {
        Actor& actor = actors.emplace_back(stage, group, place);
        actor.task = perform(Team(actor, group, place), job, method, options.eager_limit);
        actor.waiting = actor.task.handle();
        stage.ready.emplace(0, place);
    }
    while (!stage.ready.empty()) actors[stage.ready.extract(stage.ready.begin()).value().second].resume();
    return std::ranges::max_element(actors, {}, &Actor::clock)->clock;
}

}  // namespace ouro::mpi
