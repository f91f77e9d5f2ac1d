#include "workloads/redistribution/planner/schedule.hpp"

#include <numeric>
#include <tuple>
#include <utility>

#include "workloads/redistribution/planner/baselines.hpp"
#include "workloads/redistribution/planner/contention.hpp"
#include "workloads/redistribution/planner/localization.hpp"
#include "workloads/redistribution/planner/peeling.hpp"
#include "workloads/redistribution/planner/ring.hpp"

namespace ouro::redistribution {
namespace {

/// Up to this many places `ring` weighs its closed form against peeling, and arranges its steps for the torus.
constexpr int max_places_compared = max_places_arranged;

/// Cuts the elements of one pair into slices, in proportion to the weights of its meetings.
struct Slicer {
    Count elements = 0;
    Count total_weight = 0;
    Count weight_so_far = 0;
    Count taken = 0;

    Transfer take(const Meeting& meeting) {
        if (elements == 0 || meeting.weight == 0) return {};
        weight_so_far += meeting.weight;
        const auto end = total_weight == elements
                             ? weight_so_far
                             : static_cast<Count>(static_cast<__uint128_t>(elements) * weight_so_far / total_weight);
        const Count offset = std::exchange(taken, end);
        return {offset, end - offset, meeting.peer};
    }
};

}  // namespace

Schedule::Schedule(const Problem& problem, Method method) : problem_(problem), method_(method) {
    switch (method) {
        case Method::ring:
            plan_ring();
            break;
        case Method::async:
            pattern_ = async_pattern(problem);
            break;
        case Method::caterpillar:
            pattern_ = caterpillar_pattern(problem);
            break;
        case Method::walker:
            pattern_ = walker_pattern(problem);
            break;
        case Method::guo:
            traffic_ = scheduled_traffic(problem);
            pattern_ = guo_pattern(traffic_);
            break;
    }
}

bool Schedule::has_closed_form(const Problem& problem, Method method) {
    if (method == Method::ring) {
        return problem.keeps_its_grid() && problem.places() > max_places_compared && one_period(problem);
    }
    return method == Method::walker ? problem.keeps_its_grid() : method != Method::guo;
}

void Schedule::plan_ring() {
    const auto period = one_period(problem_);
    if (period && problem_.keeps_its_grid()) pattern_ = ring_pattern(*period);
    if (has_closed_form(problem_, Method::ring)) return;

    traffic_ = scheduled_traffic(problem_);
    const Figures closed = pattern_ ? figures() : Figures{};
    auto closed_form = std::exchange(pattern_, peeled_pattern(traffic_));
    if (closed_form) {
        const Figures peeled = figures();
        if (std::tie(closed.cost, closed.steps) <= std::tie(peeled.cost, peeled.steps)) pattern_.swap(closed_form);
    }
    if (!problem_.machine.nodes.empty() && problem_.places() <= max_places_compared) arrange_for_torus();
}

void Schedule::arrange_for_torus() {
    std::vector<std::vector<Meeting>> by_source;
    for (int source = 0; source < problem_.places(); ++source) {
        auto& meetings = by_source.emplace_back(pattern_->meetings(Side::source, source));
        if (meetings.size() * problem_.places() > max_meetings_arranged) return;
        if (source >= problem_.from.places()) continue;
        const auto sent = transfers(Side::source, source);
        for (std::size_t k = 0; k < sent.size(); ++k) meetings[k].weight = sent[k].length;
    }
    pattern_ = arranged_for_torus(problem_, by_source);
}

std::vector<Count> Schedule::lengths(Side side, int place) const {
    if (!traffic_.empty() && side == Side::source) return traffic_[place];
    if (!traffic_.empty()) {
        std::vector<Count> received;
        for (const auto& sent : traffic_) received.push_back(sent[place]);
        return received;
    }
    const Layout& own = side == Side::source ? problem_.from : problem_.to;
    const Layout& other = side == Side::source ? problem_.to : problem_.from;
    auto shared = shared_with(problem_.elements, own, place, other);
    const int itself = other.place_of(own.ranks[place]);
    if (problem_.keep != Keep::as_placed && itself != nobody) shared[itself] = 0;
    shared.resize(problem_.places());
    return shared;
}

std::vector<Transfer> Schedule::transfers(Side side, int place) const {
    std::vector<Slicer> slicers;
    slicers.reserve(problem_.places());
    for (const Count elements : lengths(side, place)) slicers.push_back({elements});

    const auto meetings = pattern_->meetings(side, place);
    for (const Meeting& meeting : meetings) slicers[meeting.peer].total_weight += meeting.weight;
    std::vector<Transfer> all;
    all.reserve(meetings.size());
    for (const Meeting& meeting : meetings) all.push_back(slicers[meeting.peer].take(meeting));
    return all;
}

Figures Schedule::figures() const {
    if (method_ == Method::async) {
        const Count cost = lower_bound(scheduled_traffic(problem_));
        return {std::min<Count>(cost, 1), cost};
    }
    std::vector<Count> longest;
    for (int source = 0; source < problem_.from.places(); ++source) {
        const auto sent = transfers(Side::source, source);
        longest.resize(sent.size());
        for (std::size_t k = 0; k < sent.size(); ++k) longest[k] = std::max(longest[k], sent[k].length);
    }
    std::erase(longest, 0);
    return {std::ssize(longest), std::reduce(longest.begin(), longest.end())};
}

}  // namespace ouro::redistribution
