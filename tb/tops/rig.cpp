#include "tops/rig.hpp"

#include <algorithm>
#include <sstream>

namespace ouro::tb {
namespace {

constexpr std::uint64_t network_period = 1000;  // ps

}  // namespace

Bits Signal::get() const {
    Bits value;
    for (int bit = 0; bit < width; ++bit) value[bit] = (bytes[(first + bit) / 8] >> (first + bit) % 8 & 1) != 0;
    return value;
}

void Signal::set(const Bits& value) const {
    for (int bit = 0; bit < width; ++bit) {
        std::uint8_t& byte = bytes[(first + bit) / 8];
        const int mask = 1 << (first + bit) % 8;
        byte = static_cast<std::uint8_t>(value[bit] ? byte | mask : byte & ~mask);
    }
}

Rig::Rig(Top& top, std::map<std::string, std::string> parameters, int seed)
    : top_(top),
      ports_(top.ports()),
      parameters_(std::move(parameters)),
      nodes_(parameter("SizeX") * parameter("SizeY") * parameter("SizeZ")),
      nodes_with_ports_(parameters_.contains("Node") ? 1 : nodes_),
      patience_(3000 +
                4 * (parameter("MaxBeats") + 1) * (parameter("SizeX") + parameter("SizeY") + parameter("SizeZ"))),
      random_(seed),
      clocks_(port("aclk").bits, {network_period, network_period}) {
    for (const Top::Port& any : ports_) {
        if (!any.is_output) std::ranges::fill(any.bytes, 0);
    }
    top_.evaluate();
    step({});  // A clear that powers up high has no edge, so it acts only with a clock.
}

std::uint64_t Rig::parameter(const std::string& name, int node) const {
    std::istringstream numbers(parameters_.at(name));
    std::uint64_t number = 0;
    for (int skipped = 0; skipped <= node; ++skipped) numbers >> number;
    return number;
}

const Top::Port& Rig::port(std::string_view name) const {
    const auto found = std::ranges::find(ports_, name, &Top::Port::name);
    require(found != ports_.end(), "the top has no port {}", name);
    return *found;
}

Signal Rig::signal(std::string_view name, int node) const {
    const Top::Port& whole = port(name);
    const int width = whole.bits / nodes_with_ports_;
    return {whole.bytes.data(), node * width, width};
}

Bits Rig::random_bits(int width) {
    Bits bits;
    for (int filled = 0; filled < width; filled += 64) bits = bits << 64 | Bits(random_());
    return bits & ~(Bits().set() << width);
}

void Rig::reset() {
    for (const Top::Port& any : ports_) {
        if (!any.is_output) std::ranges::fill(any.bytes, 0);
    }
    for (std::size_t clock = 1; clock < clocks_.size(); ++clock) {
        clocks_[clock].period = 2 * (chance(50) ? 167 + below(333) : 500 + below(1000));
    }
    for (const std::uint64_t start = cycle_; cycle_ == start;) step({});
    port("aresetn").bytes[0] = 1;
    for (const Top::Port& any : ports_) {
        const bool is_low = std::ranges::all_of(any.bytes, [](std::uint8_t byte) { return byte == 0; });
        require(is_low || !any.name.ends_with("valid"), "{} is high after a reset", any.name);
    }
}

void Rig::run(const std::vector<Agent*>& agents, const std::function<bool()>& is_done) {
    for (note_progress(); !is_done(); step(agents)) {
        require(cycle_ - last_progress_ < patience_, "nothing has moved for {} cycles", patience_);
    }
}

void Rig::step(const std::vector<Agent*>& agents) {
    const std::uint64_t now = std::ranges::min(clocks_, {}, &Clock::next_edge).next_edge;
    Bits rising;
    for (std::size_t clock = 0; clock < clocks_.size(); ++clock) {
        rising[clock] = clocks_[clock].next_edge == now;
        if (rising[clock]) clocks_[clock].next_edge += clocks_[clock].period;
    }
    const auto each_clocked_agent = [&](void (Agent::*act)()) {
        for (std::size_t node = 0; node < agents.size(); ++node) {
            if (rising[has_one_clock() ? 0 : 1 + node]) (agents[node]->*act)();
        }
    };
    const Signal clocks{port("aclk").bytes.data(), 0, static_cast<int>(clocks_.size())};

    each_clocked_agent(&Agent::sample);
    clocks.set(rising);
    top_.evaluate();
    top_.dump(now);
    cycle_ += rising[0] ? 1 : 0;

    outputs_.clear();
    for (const Top::Port& any : ports_) {
        if (any.is_output) outputs_.insert(outputs_.end(), any.bytes.begin(), any.bytes.end());
    }
    each_clocked_agent(&Agent::drive);
    clocks.set(0);
    top_.evaluate();
    top_.dump(now + (has_one_clock() ? network_period / 2 : 1));
    auto before = outputs_.begin();
    for (const Top::Port& any : ports_) {
        if (!any.is_output) continue;
        require(std::equal(any.bytes.begin(), any.bytes.end(), before), "{} follows an input", any.name);
        before += std::ssize(any.bytes);
    }
}

}  // namespace ouro::tb
