#include "formats/flow_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/csv_reader.hpp"
#include "support/errors.hpp"

namespace ouro {
namespace {

Switching switching_of(const CsvRow& row) {
    constexpr std::int64_t latest = 1'000'000'000'000;
    Switching switching;
    if (!row.text("period_cycles").empty()) switching.period = switching.stop = row.integer("period_cycles", 1, latest);
    if (!row.text("off_cycle").empty()) switching.stop = row.integer("off_cycle", 1, switching.period.value_or(latest));
    if (!row.text("on_cycle").empty())
        switching.start = row.integer("on_cycle", 0, std::min<Cycle>(switching.stop - 1, latest));
    return switching;
}

}  // namespace

std::vector<Flow> read_flows(const std::filesystem::path& file, const Torus& torus) {
    constexpr double rounding = 1e-6;
    std::vector<Flow> flows;
    std::vector<double> loads(torus.node_count());
    read_csv(file, {{"source", "destination", "rate"}, {"on_cycle", "off_cycle", "period_cycles"}},
             [&](const CsvRow& row) {
                 const Flow flow{row.node("source", torus), row.node("destination", torus), row.real("rate", 0, 1),
                                 switching_of(row)};
                 const double load = loads[number(flow.source)] += flow.rate * flow.switching.duty();
                 if (load > 1 + rounding) {
                     throw BadInput(
                         fmt::format("the rates of node {} add up to {:g}; a source offers at most 1 flit per cycle",
                                     number(flow.source), load));
                 }
                 flows.push_back(flow);
             });
    return flows;
}

}  // namespace ouro
