#pragma once

#include <string>
#include <vector>

#include "formats/text_table.hpp"
#include "statistics/run_result.hpp"

// A run's result for people, on a terminal and on a page alike.
namespace ouro {

/// A row for each kind of message that was measured; empty if none was.
std::vector<Row> message_table(const RunResult& result);

/// Lines on the loads, and on how far the latencies can be trusted.
std::string load_summary(const RunResult& result);
/// A line that says what depth would let one packet stream a flit a cycle. Empty if this one does.
std::string depth_advice(const FabricOptions& fabric);

}  // namespace ouro
