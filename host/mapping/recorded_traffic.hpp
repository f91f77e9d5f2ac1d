#pragma once

#include "formats/rank_traffic_file.hpp"
#include "mapping/demand.hpp"

// From what a file says of ranks to what the mapper works on.
namespace ouro::mapping {

/// The mapper counts in whole numbers. This power of ten makes the rows' bytes whole, or else gives their sum 15
/// digits.
double units_per_byte(const RankTraffic& traffic);

/// The graph counts in `units_per_byte`.
Problem problem_of(const RankTraffic& traffic, const Torus& torus, std::vector<mpi::NodeCapacity> capacities);

/// Of a measured run. If that had a node file and the problem's torus, the problem's nodes are taken to be its own.
Profile profile_of(const RankTraffic& traffic, const RankTraffic::Run& run, const Problem& problem);

}  // namespace ouro::mapping
