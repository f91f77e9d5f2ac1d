#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "fabric/layout.hpp"
#include "support/cycle.hpp"
#include "topology/torus.hpp"

namespace ouro {

inline constexpr int min_vc_depth = 2;
inline constexpr int max_vc_depth = layout::max_depth;
inline constexpr int few_vcs = 4;
inline constexpr int min_hop_cycles = 2;
inline constexpr int max_hop_cycles = 3;
inline constexpr int max_link_cycles = layout::max_link_cycles;
inline constexpr int max_threads = 64;

class Waveform;

/// What to dump into an FST file.
struct WaveOptions {
    std::filesystem::path file;
    Cycle from = 0;
    Cycle to = last_cycle;    ///< Inclusive.
    std::vector<Node> nodes;  ///< Empty for all.
    /// If set, is handed the waveform as the fabric is built; see fabric/waveform.hpp.
    std::function<void(std::shared_ptr<Waveform>)> started;
};

/// The order in which a unicast goes along the axes.
enum class Routing : std::uint8_t {
    two_order,        ///< Half of the pairs of nodes start with the last axis, if its side is even.
    dimension_order,  ///< Always x, y, z.
};
inline constexpr std::array<std::string_view, 2> routing_names{"two-order", "dimension-order"};

struct FabricOptions {
    int vc_depth = 8;
    int threads = 1;
    bool skip_idle_routers = true;  ///< Changes no result; tests turn it off to show that.
    std::optional<WaveOptions> wave;
    int vcs = layout::max_vcs;  ///< On each link: that many, or `few_vcs`.
    Routing routing = Routing::two_order;
    int hop_cycles = min_hop_cycles;  ///< The router's pipeline.
    int link_cycles = 0;              ///< Registers on each link.
    bool counts_link_events = false;  ///< For energy; see `FabricTotals`.

    /// From one router to the next, for a flit that waits for nothing.
    [[nodiscard]] int cycles_per_hop() const { return hop_cycles + link_cycles; }
    /// From spending a credit to spending it again. A VC of so many flits lets a packet stream a flit a cycle.
    [[nodiscard]] int credit_loop() const { return hop_cycles + 2 * link_cycles + layout::credit_return_cycles; }
    /// For a long packet that waits only for its own credits.
    [[nodiscard]] double cycles_per_flit() const {
        return std::max(static_cast<double>(credit_loop()) / vc_depth, 1.0);
    }
};

/// What crosses the links, beside the flits themselves.
struct LinkEvents {
    std::uint64_t heads = 0;
    std::uint64_t credits = 0;      ///< One for each flit that leaves an input buffer.
    std::uint64_t bit_toggles = 0;  ///< Data bits in which a flit differs from the last on its link.
};

/// Counts for energy estimates.
struct FabricTotals {
    std::uint64_t flit_hops = 0;
    std::uint64_t buffer_writes = 0;  ///< Into the routers' input buffers and injection registers.
    std::uint64_t router_steps = 0;   ///< Cycles simulated, over all routers; the rest were skipped as idle.
    LinkEvents link_events;           ///< Zero unless the options ask for them.
};

/// The width that this build's RTL was compiled with.
int flit_bits();

/// Identifies the RTL sources and parameters of this build.
std::string_view rtl_hash();

}  // namespace ouro
