#include "import/netrace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/csv_writer.hpp"
#include "formats/values.hpp"
#include "import/netrace_reader.hpp"
#include "mpi/placement/placement.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

/// netrace lists with a packet those that wait for it; our traces list those that it waits for.
class OpenDependencies {
public:
    /// Returns the rows that the packet waits for.
    std::vector<std::uint64_t> pass(const NetraceReader::Packet& packet, std::uint64_t row) {
        // Ids rise through a trace, so one that is so far behind will never come.
        constexpr std::uint32_t horizon = 1 << 16;
        if (packet.id > horizon)
            awaited_rows_.erase(awaited_rows_.begin(), awaited_rows_.lower_bound(packet.id - horizon));
        auto own = awaited_rows_.extract(packet.id);
        for (const std::uint32_t id : packet.dependants) awaited_rows_[id].push_back(row);
        return own ? std::move(own.mapped()) : std::vector<std::uint64_t>();
    }

private:
    std::map<std::uint32_t, std::vector<std::uint64_t>> awaited_rows_;  ///< By the id of the packet that waits.
};

}  // namespace

Imported import_netrace(const std::filesystem::path& file, std::optional<int> region, const std::optional<Torus>& torus,
                        std::ostream& out) {
    NetraceReader reader(file);
    const Torus network = torus.value_or(mpi::squarest_torus(reader.nodes()));
    if (reader.nodes() > network.node_count()) {
        throw BadInput(fmt::format("{}: the trace is for {}, and {} has {}", file.string(),
                                   counted(reader.nodes(), "node"), network.name(), network.node_count()));
    }
    const auto& regions = reader.regions();
    if (region >= std::ssize(regions)) {
        throw BadInput(
            fmt::format("--region: {} has {}, counted from 0", file.string(), counted(regions.size(), "region")));
    }
    Cycle start = 0;
    for (int earlier = 0; earlier < region.value_or(0); ++earlier) {
        start += regions[earlier].cycles;
        for (std::uint64_t packet = 0; packet < regions[earlier].packets; ++packet) reader.next();
    }

    const std::uint64_t rows = region ? regions[*region].packets : reader.packets();
    CsvWriter table(out, {"cycle", "source", "destinations", "bytes", "after", "torus"});
    OpenDependencies dependencies;
    for (std::uint64_t row = 0; row < rows; ++row) {
        const auto packet = reader.next();
        table.row(packet.cycle - std::min(start, packet.cycle), packet.source, packet.destination, packet.bytes,
                  fmt::to_string(fmt::join(dependencies.pass(packet, row), " ")),
                  row == 0 ? network.short_title() : "");
    }
    if (!region) reader.finish();

    Imported imported{fmt::format("{} between {}", counted(rows, "message"), counted(reader.nodes(), "node")),
                      "--trace"};
    if (!region && regions.size() > 1)
        imported.contents += fmt::format(", in {} that --region chooses from", counted(regions.size(), "region"));
    return imported;
}

}  // namespace ouro
