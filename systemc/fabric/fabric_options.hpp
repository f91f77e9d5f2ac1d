#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "support/cycle.hpp"
#include "topology/torus.hpp"

namespace ouro {

inline constexpr int min_vc_depth = 2;
inline constexpr int max_vc_depth = 16;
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

struct FabricOptions {
    int vc_depth = 4;
    int threads = 1;
    bool skip_idle_routers = true;  ///< Changes no result; tests turn it off to show that.
    std::optional<WaveOptions> wave;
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
