#include "diagnosis/diagnosis_page.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "diagnosis/advice.hpp"
#include "embedded/rank_grids_js.hpp"
#include "support/text.hpp"

namespace ouro::diagnosis {
namespace {

void add_causes(Page& page, const Diagnosis& diagnosis) {
    page.heading("What to fix first");
    page.paragraph(headline(diagnosis) + '.');
    int place = 0;
    for (const auto& sentence : advice(diagnosis)) page.paragraph(fmt::format("{}. {}.", ++place, sentence));
    if (diagnosis.causes.empty()) return;
    std::vector<Row> rows{{"Function", "Site", "Where", "Waiting caused", "Speed-up if balanced"}};
    for (const Cause& cause : diagnosis.causes) {
        rows.push_back({cause.function, cause.site, name_ranks(cause.ranks), with_commas(cause.wait_cycles),
                        fmt::format("{:.2f}", cause.predicted_speedup)});
    }
    page.table(rows);
}

void add_waits(Page& page, const Diagnosis& diagnosis) {
    constexpr std::size_t most_rows = 20;
    if (diagnosis.waits.empty()) return;
    page.heading("Where ranks wait");
    std::vector<Row> rows{{"Kind", "Call", "Site", "Cycles", "Share"}};
    for (const Wait& wait : diagnosis.waits) {
        if (rows.size() > most_rows) break;
        rows.push_back({name_of(wait.kind), wait.call, wait.site, with_commas(wait.cycles),
                        share_of(wait.cycles, diagnosis.wait_cycles)});
    }
    page.table(rows);
}

void add_contention(Page& page, const Diagnosis& diagnosis) {
    if (diagnosis.links.empty()) return;
    page.heading("Contention");
    page.paragraph(fmt::format("Packets lost {} to each other. Without that the run would be {:.2f} times as fast.",
                               counted(diagnosis.contention_cycles, "cycle"), diagnosis.uncontended_speedup));
    std::vector<Row> rows{{"Link", "Flits", "Stall cycles"}};
    for (const ContendedLink& link : diagnosis.links) {
        rows.push_back({name_of(link), with_commas(link.flits), with_commas(link.stall_cycles)});
    }
    page.table(rows);
}

Json rows_of(const RankRows& rows) {
    Json data;
    data["ranks"] = rows.ranks;
    data["ranksPerRow"] = rows.ranks_per_row;
    return data;
}

void add_timeline(Page& page, const Timeline& timeline) {
    page.heading("Timeline");
    page.paragraph(fmt::format("A bin is {}.", counted(timeline.bin_cycles(), "cycle")));
    Json data = rows_of(timeline);
    data["binCycles"] = timeline.bin_cycles();
    data["end"] = timeline.end();
    for (int row = 0; row < timeline.rows(); ++row) {
        Json& bins = data["rows"].emplace_back(Json::array());
        for (std::size_t bin = 0; bin * timeline.bin_cycles() < timeline.end(); ++bin) {
            bins.push_back(timeline.at(row, bin));
        }
    }
    page.figure("timeline", data);
}

void add_traffic(Page& page, const TrafficMatrix& traffic) {
    page.heading("Traffic between ranks");
    page.paragraph("Senders down, receivers across. The messages of collectives are included.");
    Json data = rows_of(traffic);
    data["bytes"] = traffic.bytes();
    page.figure("traffic", data);
}

}  // namespace

void add_diagnosis(Page& page, const Diagnosis& diagnosis, const Timeline& timeline, const TrafficMatrix& traffic) {
    page.script(embedded::rank_grids_js);
    add_causes(page, diagnosis);
    add_timeline(page, timeline);
    add_waits(page, diagnosis);
    add_traffic(page, traffic);
    add_contention(page, diagnosis);
}

}  // namespace ouro::diagnosis
