// The Hungarian method by shortest augmenting paths. Block-cyclic traffic is full of ties, so among equally near
// targets a search takes a free one at once. A general solver, such as dlib's, walks through all the taken ones first.
#include "workloads/redistribution/planner/assignment.hpp"

#include <limits>
#include <numeric>
#include <utility>

namespace ouro::redistribution {
namespace {

class Assignment {
public:
    explicit Assignment(const Traffic& traffic) : traffic_(traffic) {
        for (int source = 0; source < places_; ++source) {
            for (int target = find_free_target(source); target != nobody;) {
                source_of_[target] = reached_from_[target];
                std::swap(target, target_of_[reached_from_[target]]);
            }
        }
    }

    [[nodiscard]] const std::vector<int>& targets() const { return target_of_; }

private:
    /// Dijkstra's search, where a path's length is the gain that its sources give up. It raises the prices of the
    /// targets that it passes, so that every matched source still has the target that gains it most.
    int find_free_target(int root) {
        std::vector<Count> distance(places_, std::numeric_limits<Count>::max());
        std::vector<int> open(places_);
        std::iota(open.begin(), open.end(), 0);
        std::vector<int> passed;
        Count base = 0;
        for (int source = root;;) {
            const std::vector<Count>& sent = traffic_[source];
            int* nearest = nullptr;
            Count least = std::numeric_limits<Count>::max();
            for (int& target : open) {
                const Count through = base + price_[target] - sent[target];
                if (through < distance[target]) {
                    distance[target] = through;
                    reached_from_[target] = source;
                }
                if (distance[target] < least || (distance[target] == least && source_of_[target] == nobody)) {
                    least = distance[target];
                    nearest = &target;
                }
            }
            const int target = std::exchange(*nearest, open.back());
            open.pop_back();
            source = source_of_[target];
            if (source == nobody) {
                for (const int taken : passed) price_[taken] += least - distance[taken];
                return target;
            }
            passed.push_back(target);
            base = least + traffic_[source][target] - price_[target];
        }
    }

    const Traffic& traffic_;
    int places_ = static_cast<int>(traffic_.size());
    std::vector<Count> price_ = std::vector<Count>(places_);
    std::vector<int> target_of_ = std::vector<int>(places_, nobody);
    std::vector<int> source_of_ = target_of_;
    std::vector<int> reached_from_ = target_of_;
};

}  // namespace

std::vector<int> heaviest_permutation(const Traffic& traffic) {
    return Assignment(traffic).targets();
}

}  // namespace ouro::redistribution
