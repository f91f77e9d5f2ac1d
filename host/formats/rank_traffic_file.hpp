#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fabric/fabric_options.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// What ranks sent to each other, and how much each worked.
struct RankTraffic {
    struct Row {
        int source;
        int destination;
        double bytes;
        double messages;  ///< 0 where nothing was measured.
    };
    /// Where a measured run took place, and how long it took.
    struct Run {
        Torus torus;
        int ranks_per_node;
        std::string node_file;    ///< Empty if it had none.
        std::vector<Node> nodes;  ///< By rank.
        double cycles;
        double cycles_per_block;
        int flit_bits;
        bool has_one_port;
        FabricOptions fabric;  ///< Its depth, pipeline and links.
    };

    std::vector<Row> rows;
    std::vector<double> work;    ///< By rank: cycles on a node of speed 1. Where nothing was measured, 1 each.
    std::size_t ranks_line = 1;  ///< The line that shows how many ranks there are.
    std::optional<Run> run;
};

/// Reads a result of `ouro mpirun`, or a CSV file of `source,destination,bytes`. Throws BadInput.
RankTraffic read_rank_traffic(const std::filesystem::path& file, std::int64_t most_bytes_in_all);

}  // namespace ouro
