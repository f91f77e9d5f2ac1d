#pragma once

#include "formats/rank_traffic_file.hpp"
#include "mapping/mapper.hpp"

namespace ouro::mapping {

/// A mapping's figures.
struct Score {
    std::int64_t hop_bytes;  ///< In `units_per_byte`.
    double peak_load;
    std::vector<double> load_indices;
};

/// What a search found, beside what it was given: the run's placement if that fits the machine, else rank order.
struct Outcome {
    MapperResult found;
    Score before;
    Score after;
    bool was_given_a_run;
    bool is_unchanged;
};

/// Maps a run for its time. Bare traffic says nothing of time, so it is mapped for its hop-bytes, as is a run if the
/// options hold an imbalance.
Outcome map_traffic(const RankTraffic& traffic, const Problem& problem, MapperOptions options);

}  // namespace ouro::mapping
