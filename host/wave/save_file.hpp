#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "fabric/fabric_options.hpp"
#include "wave/journey.hpp"

namespace ouro {

/// An FST file whose model was built with fabric/ouro_router_view.sv, and what to show of it.
struct WaveView {
    std::filesystem::path wave;
    Torus torus;
    std::vector<Node> nodes;  ///< Those in the file.
    CycleRange cycles;
    /// The hierarchical name of a node's ouro_router.
    std::function<std::string(const Torus&, Node)> scope = wave_scope;
    std::uint64_t ticks_per_cycle = wave_picoseconds_per_cycle;
    int data_bits = flit_bits();
    bool has_endpoints = false;

    // Shown above the routers, as far as their nodes are in the file.
    std::vector<Channel> deadlock;
    std::span<const Journey> journeys;
};

/// "run.gtkw" for "run.fst".
std::filesystem::path save_file_beside(std::filesystem::path wave);

/// The text of a GTKWave save file, with the signals grouped by router and port.
std::string save_file_text(const WaveView& view);

}  // namespace ouro
