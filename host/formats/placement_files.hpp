#pragma once

#include <filesystem>
#include <iosfwd>
#include <span>
#include <vector>

#include "mpi/placement/placement.hpp"

namespace ouro {

/// Reads `node,speed` and, if it is there, `slots`. What the file leaves out is as `usual`. By node; throws BadInput.
std::vector<mpi::NodeCapacity> read_node_file(const std::filesystem::path& file, const Torus& torus,
                                              mpi::NodeCapacity usual);

/// Reads `rank,node`, with a row for each rank. By rank; throws BadInput.
std::vector<Node> read_mapping(const std::filesystem::path& file, const Torus& torus, int ranks,
                               std::span<const mpi::NodeCapacity> capacities);
void write_mapping(std::ostream& out, std::span<const Node> nodes);

}  // namespace ouro
