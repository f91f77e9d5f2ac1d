#include "formats/flow_file.hpp"

#include <fmt/format.h>

#include "formats/csv_reader.hpp"
#include "support/errors.hpp"

namespace ouro {

std::vector<Flow> read_flows(const std::filesystem::path& file, const Torus& torus) {
    constexpr double rounding = 1e-6;
    std::vector<Flow> flows;
    std::vector<double> loads(torus.node_count());
    read_csv(file, {{"source", "destination", "rate"}}, [&](const CsvRow& row) {
        const Flow flow{row.node("source", torus), row.node("destination", torus), row.real("rate", 0, 1)};
        const double load = loads[number(flow.source)] += flow.rate;
        if (load > 1 + rounding) {
            throw BadInput(fmt::format("the rates of node {} add up to {:g}; a source offers at most 1 flit per cycle",
                                       number(flow.source), load));
        }
        flows.push_back(flow);
    });
    return flows;
}

}  // namespace ouro
