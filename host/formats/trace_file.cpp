#include "formats/trace_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "formats/causes.hpp"
#include "formats/csv_reader.hpp"
#include "formats/text_file.hpp"
#include "support/text.hpp"
#include "traffic/payloads.hpp"

namespace ouro {
namespace {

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

std::optional<Plan> plan_of(const CsvRow& row) {
    if (row.text("plan").empty()) return std::nullopt;
    return static_cast<Plan>(parsed("plan", [&] { return parse_choice(row.text("plan"), plan_names()); }));
}

std::string describe_circular_wait(std::span<const MessageIndex> circle) {
    constexpr std::size_t most_shown = 6;
    if (circle.size() == 1) return fmt::format("message {} waits for itself (messages count from 0)", circle.front());
    const auto others = circle.subspan(1, std::min(circle.size() - 1, most_shown));
    return fmt::format("message {0} can never start: it waits for {1}{2}, which waits for {0}", circle.front(),
                       fmt::join(others, ", which waits for "), circle.size() - 1 > most_shown ? ", ..." : "");
}

class TraceReader {
public:
    /// `may_name_torus` lets the first row replace `torus`.
    TraceReader(const std::filesystem::path& file, Torus torus, bool may_name_torus)
        : file_(file), torus_(std::move(torus)), may_name_torus_(may_name_torus) {}

    TraceOnTorus read() && {
        read_csv(file_, {{"cycle", "source", "destinations", "bytes"}, {"after", "causes", "plan", "torus"}},
                 [&](const CsvRow& row) { add(row); });
        refuse_doubts();
        for (MessageIndex index = 0; index < trace_.size(); ++index) refuse_vain_waits(index);
        if (const auto circle = trace_.circular_wait(); !circle.empty()) {
            throw bad_line(file_, lines_[circle.front()], describe_circular_wait(circle));
        }
        return {std::move(trace_), torus_};
    }

private:
    struct Doubt : NumberList::Doubt {
        std::string_view column;
        std::size_t line;
    };

    void add(const CsvRow& row) {
        if (may_name_torus_ && !row.text("torus").empty()) take_torus(row.text("torus"));
        const Cycle cycle = row.integer("cycle", 0, last_cycle);
        const Node source = row.node("source", torus_);
        const auto listed = fmt::to_string(fmt::join(items_of(row, "destinations"), " "));
        auto destinations = parse_destinations(listed.empty() ? row.filled("destinations") : listed, torus_, source);
        const std::size_t bytes = row.integer("bytes", 0, max_trace_bytes);
        refuse_too_many_copies(bytes, destinations.size());
        refuse_too_late(cycle, bytes);
        if (means_all_nodes(listed)) destinations.clear();
        const Causes causes = causes_of(row, cycle);
        trace_.add({causes.earliest, source, destinations, bytes, causes.waits, plan_of(row)});
        lines_.push_back(row.line());
        for (const auto* column : {"cycle", "source", "bytes"}) {
            spaces_mark_thousands_ = spaces_mark_thousands_ || is_in_thousands(row.text(column), ' ');
        }
    }

    void take_torus(std::string_view cell) {
        const Torus named = parsed("torus", [&] { return parse_short_title(cell); });
        if (lines_.empty()) torus_ = named;
        if (named == torus_) return;
        throw BadInput(
            fmt::format("torus: the rows above are for {}; choose one with --torus or --mesh", torus_.short_title()));
    }

    std::vector<std::string> items_of(const CsvRow& row, std::string_view column) {
        NumberList list = row.numbers(column);
        for (const auto& doubt : list.doubts) doubts_.push_back({doubt, column, row.line()});
        return std::move(list.items);
    }

    Causes causes_of(const CsvRow& row, Cycle cycle) {
        const auto recorded = row.text("causes");
        Causes causes = recorded.empty() ? Causes{cycle} : parsed("causes", [&] { return parse_causes(recorded); });
        for (const auto& item : items_of(row, "after")) {
            constexpr auto most = std::numeric_limits<MessageIndex>::max();
            causes.waits.push_back(
                {static_cast<MessageIndex>(parsed("after", [&] { return parse_integer(item, 0, most); }))});
        }
        if (causes.waits.empty() || row.header().repeated_on == 0) return causes;
        throw BadInput(
            fmt::format("line {} repeats the header, so it is unclear from where this row counts messages; "
                        "number them through the whole file, and remove that line",
                        row.header().repeated_on));
    }

    /// Spaces are the usual gaps in a list, so they raise a doubt only in a file that also has them in its numbers.
    void refuse_doubts() const {
        for (const Doubt& doubt : doubts_) {
            const std::int64_t choices = doubt.column == "after" ? trace_.size() : torus_.node_count();
            if (doubt.number >= choices || (doubt.mark == ' ' && !spaces_mark_thousands_)) continue;
            throw bad_line(file_, doubt.line,
                           fmt::format("{}: this may be a list, or the one number {}; write each number of the file in "
                                       "digits alone, with spaces between those of a list",
                                       doubt.column, doubt.number));
        }
    }

    void refuse_vain_waits(MessageIndex index) const {
        const Node source = trace_[index].source;
        for (const Wait& wait : trace_[index].after) {
            const auto refuse = [&](const std::string& why) {
                throw bad_line(file_, lines_[index],
                               (wait.until == Wait::Until::arrived ? "after: " : "causes: ") + why);
            };
            if (wait.message >= trace_.size()) {
                refuse(fmt::format("there is no message {} (0 to {})", wait.message, trace_.size() - 1));
            }
            if (wait.until == Wait::Until::received && !trace_[wait.message].reaches(source)) {
                refuse(fmt::format("message {} does not go to node {}", wait.message, number(source)));
            }
        }
    }

    const std::filesystem::path& file_;
    Torus torus_;
    bool may_name_torus_;
    Trace trace_;
    std::vector<std::size_t> lines_;  ///< By message.
    std::vector<Doubt> doubts_;
    bool spaces_mark_thousands_ = false;
};

}  // namespace

Trace read_trace(const std::filesystem::path& file, const Torus& torus) {
    return TraceReader(file, torus, false).read().trace;
}

TraceOnTorus read_trace_on_its_torus(const std::filesystem::path& file, const Torus& otherwise) {
    return TraceReader(file, otherwise, true).read();
}

}  // namespace ouro
