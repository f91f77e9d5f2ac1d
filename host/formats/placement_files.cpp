#include "formats/placement_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/csv_reader.hpp"
#include "formats/csv_writer.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

/// Notes the line that a rank or a node is on, which must be its first.
void claim_line(std::size_t& line, const CsvRow& row, std::string_view noun, int which) {
    if (line != 0) throw BadInput(fmt::format("{} {} is already on line {}; keep one of the two", noun, which, line));
    line = row.line();
}

}  // namespace

std::vector<mpi::NodeCapacity> read_node_file(const std::filesystem::path& file, const Torus& torus,
                                              mpi::NodeCapacity usual) {
    constexpr double slowest = 0.001;
    constexpr double fastest = 1000;
    std::vector<mpi::NodeCapacity> capacities(torus.node_count(), usual);
    std::vector<std::size_t> lines(torus.node_count());
    read_csv(file, {{"node", "speed"}, {"slots"}}, [&](const CsvRow& row) {
        const int node = number(row.node("node", torus));
        claim_line(lines[node], row, "node", node);
        capacities[node].speed = row.real("speed", slowest, fastest);
        if (!row.text("slots").empty())
            capacities[node].slots = static_cast<int>(row.integer("slots", 0, mpi::max_ranks));
    });
    return capacities;
}

std::vector<Node> read_mapping(const std::filesystem::path& file, const Torus& torus, int ranks,
                               std::span<const mpi::NodeCapacity> capacities) {
    std::vector<Node> nodes(ranks);
    std::vector<std::size_t> lines(ranks);
    std::vector<int> taken(torus.node_count());
    read_csv(file, {{"rank", "node"}}, [&](const CsvRow& row) {
        const auto rank = row.integer("rank");
        if (rank >= ranks)
            throw BadInput(fmt::format("there is no rank {} among {}; raise -n or remove the row", rank, ranks));
        claim_line(lines[rank], row, "rank", static_cast<int>(rank));
        const int node = number(nodes[rank] = row.node("node", torus));
        if (++taken[node] <= capacities[node].slots) return;
        throw BadInput(fmt::format("node {} has only {}; move rank {}, or raise --ranks-per-node or the node's slots",
                                   node, counted(capacities[node].slots, "slot"), rank));
    });
    if (const auto missing = std::ranges::find(lines, 0); missing != lines.end()) {
        throw BadInput(
            fmt::format("{}: rank {} has no node; add a row for it", file.string(), missing - lines.begin()));
    }
    return nodes;
}

void write_mapping(std::ostream& out, std::span<const Node> nodes) {
    CsvWriter table(out, {"rank", "node"});
    for (std::size_t rank = 0; rank < nodes.size(); ++rank) table.row(rank, number(nodes[rank]));
}

}  // namespace ouro
