#pragma once

#include <fmt/format.h>

#include <bitset>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "models/top_plugin.hpp"
#include "support/errors.hpp"

namespace ouro::tb {

/// The value of one node's share of a port.
using Bits = std::bitset<256>;

template <typename... Values>
void require(bool holds, fmt::format_string<Values...> otherwise, Values&&... values) {
    if (!holds) throw RunFailure(fmt::format(otherwise, std::forward<Values>(values)...));
}

/// One node's share of a port.
struct Signal {
    std::uint8_t* bytes;
    int first;
    int width;

    [[nodiscard]] Bits get() const;
    void set(const Bits& value) const;
    /// Of an array whose elements have up to 64 bits.
    [[nodiscard]] std::uint64_t element(int index, int bits) const {
        return Signal{bytes, first + index * bits, bits}.get().to_ulong();
    }
    [[nodiscard]] bool is_high() const { return (bytes[first / 8] >> first % 8 & 1) != 0; }
};

/// What stands at a node, on that node's clock.
class Agent {
public:
    virtual ~Agent() = default;
    /// Just before a rising edge, and just after it.
    virtual void sample() = 0;
    virtual void drive() = 0;
};

/// A top module with its clocks and its reset. It checks that no output follows an input within a cycle.
class Rig {
public:
    /// `parameters` are those of the module, as Verilator was given them.
    Rig(Top& top, std::map<std::string, std::string> parameters, int seed);

    [[nodiscard]] int parameter(const std::string& name) const { return std::stoi(parameters_.at(name)); }
    /// Of a parameter that lists a number for each node.
    [[nodiscard]] std::uint64_t parameter(const std::string& name, int node) const;
    [[nodiscard]] int nodes() const { return nodes_; }
    [[nodiscard]] bool has_one_clock() const { return clocks_.size() == 1; }
    [[nodiscard]] Signal signal(std::string_view port, int node) const;
    /// Of the network's clock.
    [[nodiscard]] std::uint64_t cycle() const { return cycle_; }

    std::uint64_t below(std::uint64_t limit) { return random_() % limit; }
    bool chance(int percent) { return static_cast<int>(below(100)) < percent; }
    Bits random_bits(int width);

    /// Resets for one cycle, whatever is under way. Node clocks get new periods, from a third to three times the
    /// network's.
    void reset();
    /// Runs an agent at each node. Fails if `note_progress` is not called for a long time.
    void run(const std::vector<Agent*>& agents, const std::function<bool()>& is_done);
    void note_progress() { last_progress_ = cycle_; }

private:
    struct Clock {
        std::uint64_t period;
        std::uint64_t next_edge;
    };

    void step(const std::vector<Agent*>& agents);
    [[nodiscard]] const Top::Port& port(std::string_view name) const;

    Top& top_;
    std::vector<Top::Port> ports_;
    std::map<std::string, std::string> parameters_;
    int nodes_;
    int nodes_with_ports_;
    std::uint64_t patience_;  ///< Cycles. It outlasts a flush, and a source's longest rest.
    std::mt19937_64 random_;
    std::vector<Clock> clocks_;  ///< The network's first.
    std::vector<std::uint8_t> outputs_;
    std::uint64_t cycle_ = 0;
    std::uint64_t last_progress_ = 0;
};

}  // namespace ouro::tb
