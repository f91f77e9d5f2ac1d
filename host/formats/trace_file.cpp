#include "formats/trace_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "formats/csv_reader.hpp"
#include "formats/text_file.hpp"
#include "support/text.hpp"
#include "traffic/payloads.hpp"

namespace ouro {
namespace {

std::vector<MessageIndex> parse_after(std::string_view text) {
    std::vector<MessageIndex> after;
    for (const auto item : split_list(text)) {
        after.push_back(static_cast<MessageIndex>(parse_integer(item, 0, std::numeric_limits<MessageIndex>::max())));
    }
    return after;
}

/// Every destination holds its whole copy at about the same time.
void refuse_too_many_copies(std::size_t bytes, std::size_t copies) {
    constexpr std::size_t most_gibibytes = 4;
    if (bytes * copies <= most_gibibytes << 30) return;
    throw BadInput(fmt::format("{} copies of {} bytes are over the limit of {} GiB for one message",
                               with_commas(copies), with_commas(bytes), most_gibibytes));
}

/// No node sends more than a flit a cycle on one link.
void refuse_too_late(Cycle cycle, std::size_t bytes) {
    if (cycle + unicast_flits(bytes) < last_cycle) return;
    throw BadInput(
        fmt::format("cycle: this message cannot arrive by cycle {}, the last of any run", with_commas(last_cycle)));
}

void add_trace_row(const CsvRow& row, const Torus& torus, Trace& trace) {
    const Cycle cycle = row.integer("cycle", 0, last_cycle);
    const Node source = row.node("source", torus);
    auto destinations = parse_destinations(row.filled("destinations"), torus, source);
    const std::size_t bytes = row.integer("bytes", 0, max_trace_bytes);
    refuse_too_many_copies(bytes, destinations.size());
    refuse_too_late(cycle, bytes);
    if (means_all_nodes(row.text("destinations"))) destinations.clear();
    const auto after = parsed("after", [&] { return parse_after(row.text("after")); });
    trace.add({cycle, source, destinations, bytes, after});
}

std::string describe_circular_wait(std::span<const MessageIndex> circle) {
    constexpr std::size_t most_shown = 6;
    if (circle.size() == 1) return fmt::format("message {} waits for itself (messages count from 0)", circle.front());
    const auto others = circle.subspan(1, std::min(circle.size() - 1, most_shown));
    return fmt::format("message {0} can never start: it waits for {1}{2}, which waits for {0}", circle.front(),
                       fmt::join(others, ", which waits for "), circle.size() - 1 > most_shown ? ", ..." : "");
}

}  // namespace

Trace read_trace(const std::filesystem::path& file, const Torus& torus) {
    Trace trace;
    std::vector<std::size_t> lines;
    read_csv(file, {{"cycle", "source", "destinations", "bytes"}, {"after"}}, [&](const CsvRow& row) {
        add_trace_row(row, torus, trace);
        lines.push_back(row.line());
    });
    for (MessageIndex index = 0; index < trace.size(); ++index) {
        for (const MessageIndex awaited : trace[index].after) {
            if (awaited < trace.size()) continue;
            throw bad_line(file, lines[index],
                           fmt::format("after: there is no message {} (0 to {})", awaited, trace.size() - 1));
        }
    }
    if (const auto circle = trace.circular_wait(); !circle.empty()) {
        throw bad_line(file, lines[circle.front()], describe_circular_wait(circle));
    }
    return trace;
}

}  // namespace ouro
