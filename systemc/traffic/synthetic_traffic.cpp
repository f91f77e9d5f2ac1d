#include "traffic/synthetic_traffic.hpp"

#include <algorithm>
#include <string>

#include "traffic/closed_loop_core.hpp"

namespace ouro {

bool may_be_created_by(Cycle cycle, std::uint64_t name, const Torus& torus, const SyntheticOptions& options,
                       std::uint64_t seed) {
    // Replies have names too, and come when the network lets them.
    if (options.closed_loop) return true;
    const auto node = static_cast<Node>(name % torus.node_count());
    std::uint64_t before = name / torus.node_count();
    const auto streams = std::ranges::count(options.demand, node, &Stream::source);
    if (before > (cycle + 1) * streams) return false;
    Timetable timetable(options, node, seed);
    for (; before > 0 && timetable.next().cycle <= cycle; --before) timetable.advance();
    return timetable.next().cycle <= cycle;
}

SyntheticTraffic::SyntheticTraffic(const sc_core::sc_module_name& name, TorusNetwork& network,
                                   const SyntheticOptions& options, std::uint64_t seed)
    : sc_module(name),
      network_(network),
      options_(options),
      seed_(seed),
      payloads_(bytes_in(options.longest_flits()), seed) {
    for (const Node node : network.torus().nodes()) {
        const auto core_name = "core_" + std::to_string(number(node));
        if (options.closed_loop) {
            cores_.push_back(std::make_unique<ClosedLoopCore>(core_name.c_str(), *this, node));
        } else {
            cores_.push_back(std::make_unique<OpenLoopCore>(core_name.c_str(), *this, node));
        }
    }
}

SyntheticTraffic::~SyntheticTraffic() = default;

Created SyntheticTraffic::created(Node node) const {
    return cores_[number(node)]->created();
}

void SyntheticTraffic::stop() {
    stopped_ = true;
    waker_.forget_requests();
}

}  // namespace ouro
