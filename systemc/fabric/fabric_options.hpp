#pragma once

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
};

/// Counts for energy estimates.
struct FabricTotals {
    std::uint64_t flit_hops = 0;
    std::uint64_t buffer_writes = 0;  ///< Into the routers' input buffers and injection registers.
    std::uint64_t router_steps = 0;   ///< Cycles simulated, over all routers; the rest were skipped as idle.
};

/// The width that this build's RTL was compiled with.
int flit_bits();

/// Identifies the RTL sources and parameters of this build.
std::string_view rtl_hash();

}  // namespace ouro
