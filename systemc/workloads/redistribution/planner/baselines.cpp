#include "workloads/redistribution/planner/baselines.hpp"

#include "workloads/redistribution/planner/peeling.hpp"
#include "workloads/redistribution/planner/ring.hpp"

namespace ouro::redistribution {
namespace {

std::vector<Meeting> in_rank_order(const Layout& layout) {
    std::vector<Meeting> all(layout.places());
    for (int place = 0; place < layout.places(); ++place) all[place] = {place, 1};
    std::sort(all.begin(), all.end(), [&](const Meeting& one, const Meeting& other) {
        return layout.ranks[one.peer] < layout.ranks[other.peer];
    });
    return all;
}

class AsyncPattern : public Pattern {
public:
    explicit AsyncPattern(const Problem& problem)
        : sources_(in_rank_order(problem.from)), targets_(in_rank_order(problem.to)) {}

    [[nodiscard]] std::vector<Meeting> meetings(Side side, int /*place*/) const override {
        return side == Side::source ? targets_ : sources_;
    }

private:
    std::vector<Meeting> sources_;
    std::vector<Meeting> targets_;
};

class CaterpillarPattern : public Pattern {
public:
    explicit CaterpillarPattern(int places) : places_(places) {}

    [[nodiscard]] std::vector<Meeting> meetings(Side /*side*/, int place) const override {
        std::vector<Meeting> all(places_);
        for (int step = 0; step < places_; ++step) all[step] = {(step - place + places_) % places_, 1};
        return all;
    }

private:
    int places_;
};

/// The steps for one period, whose weights are small blocks, each cut into steps of one.
class WalkerPattern : public Pattern {
public:
    explicit WalkerPattern(const Problem& period)
        : whole_(period.keeps_its_grid() ? ring_pattern(period) : peeled_pattern(traffic_of(period))) {
        // The ring's weights are the same on every place.
        for (int source = 0; source < (period.keeps_its_grid() ? 1 : period.from.places()); ++source) {
            const auto sent = whole_->meetings(Side::source, source);
            lengths_.resize(sent.size());
            for (std::size_t k = 0; k < sent.size(); ++k) lengths_[k] = std::max(lengths_[k], sent[k].weight);
        }
    }

    [[nodiscard]] std::vector<Meeting> meetings(Side side, int place) const override {
        const auto whole = whole_->meetings(side, place);
        std::vector<Meeting> all;
        for (std::size_t k = 0; k < whole.size(); ++k) {
            all.insert(all.end(), whole[k].weight, {whole[k].peer, 1});
            all.insert(all.end(), lengths_[k] - whole[k].weight, {whole[k].peer, 0});
        }
        return all;
    }

private:
    std::unique_ptr<Pattern> whole_;
    std::vector<Count> lengths_;
};

}  // namespace

std::unique_ptr<Pattern> async_pattern(const Problem& problem) {
    return std::make_unique<AsyncPattern>(problem);
}

std::unique_ptr<Pattern> caterpillar_pattern(const Problem& problem) {
    return std::make_unique<CaterpillarPattern>(problem.places());
}

std::optional<std::string> why_no_walker(const Problem& problem) {
    for (const int axis : {0, 1}) {
        const Count s = problem.from.axes[axis].block;
        const Count t = problem.to.axes[axis].block;
        if (s % t != 0 && t % s != 0) {
            return "walker needs one block size to divide the other, and " + std::to_string(s) + " and " +
                   std::to_string(t) + " do not";
        }
    }
    const auto period = one_period(problem);
    const int fewer_places = std::min(problem.from.places(), problem.to.places());
    if (!period || period->elements[0] * period->elements[1] / fewer_places > max_walker_steps) {
        return "walker would take more than " + std::to_string(max_walker_steps) + " steps";
    }
    return std::nullopt;
}

std::unique_ptr<Pattern> walker_pattern(const Problem& problem) {
    if (const auto reason = why_no_walker(problem)) throw Refusal(Fault::method, *reason);
    return std::make_unique<WalkerPattern>(*one_period(problem));
}

std::unique_ptr<Pattern> guo_pattern(Traffic messages) {
    for (auto& sent : messages) {
        for (Count& length : sent) length = std::min<Count>(length, 1);
    }
    return peeled_pattern(std::move(messages));
}

}  // namespace ouro::redistribution
