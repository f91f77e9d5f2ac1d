#pragma once

#include "mapping/demand.hpp"
#include "mapping/mapper.hpp"

namespace ouro::mapping {

/// Weighs computing against traffic: of the mappings with few hop-bytes under looser and looser limits on a node's
/// load, the one that promises the shortest run. It is rank order or `options.current`, unless it clearly beats both.
/// `options.imbalance` is not read.
MapperResult map_for_time(const Problem& problem, const Profile& profile, const MapperOptions& options);

}  // namespace ouro::mapping
