// Checks channel-dependency graphs, for scripts/regress. Reads a shape from each line of its input, as "4 4", and
// stops at the first that has a cycle, as a torus or a mesh, with either number of VCs and either routing.
#include <fmt/format.h>

#include <iostream>
#include <iterator>
#include <sstream>

#include "deadlock/channel_graph.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace {

/// Returns its dependencies.
std::size_t check_acyclic(const ouro::tb::RoutesPlugin& routes, const ouro::Torus& torus,
                          const ouro::FabricOptions& options) try {
    const ouro::tb::ChannelGraph graph(routes, torus, options);
    std::vector<std::string> names;
    for (const ouro::Channel& channel : graph.find_cycle()) names.push_back(name_of(channel));
    if (!names.empty()) throw ouro::RunFailure(fmt::format("a cycle of channels: {}", fmt::join(names, " -> ")));
    return graph.edges().size();
} catch (const ouro::RunFailure& failure) {
    throw ouro::RunFailure(fmt::format("{}, {} VCs, {}: {}", torus.title(), options.vcs,
                                       ouro::routing_names[static_cast<int>(options.routing)], failure.what()));
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw ouro::BadInput("usage: ouro_channel_graph ROUTES.so < SHAPES");
    const auto& routes = ouro::tb::load_routes(argv[1]);
    int shapes = 0;
    std::uint64_t dependencies = 0;
    for (std::string line; std::getline(std::cin, line); ++shapes) {
        std::istringstream words(line);
        const std::vector<int> sides(std::istream_iterator<int>(words), {});
        for (const ouro::Torus& torus : {ouro::Torus(sides), ouro::Torus::mesh(sides)}) {
            for (const int vcs : {ouro::max_vcs, ouro::few_vcs}) {
                for (const auto routing : {ouro::Routing::two_order, ouro::Routing::dimension_order}) {
                    dependencies += check_acyclic(routes, torus, {.vcs = vcs, .routing = routing});
                }
            }
        }
    }
    fmt::print("no cycle in {}, with {} dependencies\n", ouro::counted(shapes, "shape"),
               ouro::with_commas(dependencies));
    return 0;
} catch (const ouro::RunFailure& failure) {
    fmt::print("{}\n", failure.what());
    return 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "ouro_channel_graph: {}\n", error.what());
    return 2;
}
