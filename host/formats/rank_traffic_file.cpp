#include "formats/rank_traffic_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/csv_reader.hpp"
#include "formats/json_result.hpp"
#include "formats/text_file.hpp"
#include "mpi/placement/placement.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

/// Unlike Json, it copies nothing as it parses, so no depth of nesting overflows the stack.
using StoredJson = nlohmann::json;

/// Collects rows while their bytes stay within a limit.
struct TrafficRows {
    std::int64_t most_bytes;
    double bytes = 0;
    std::vector<RankTraffic::Row> rows;

    void add(const RankTraffic::Row& row) {
        bytes += row.bytes;
        if (bytes > static_cast<double>(most_bytes)) {
            throw BadInput(fmt::format("the bytes add up to more than {}; scale them down", with_commas(most_bytes)));
        }
        rows.push_back(row);
    }
};

RankTraffic read_traffic_table(const std::filesystem::path& file, std::string_view text, TrafficRows rows) {
    RankTraffic traffic;
    parse_csv(file, text, {{"source", "destination", "bytes"}}, [&](const CsvRow& row) {
        const auto source = static_cast<int>(row.integer("source", 0, mpi::max_ranks - 1));
        const auto destination = static_cast<int>(row.integer("destination", 0, mpi::max_ranks - 1));
        rows.add({source, destination, row.real("bytes", 0, static_cast<double>(rows.most_bytes)), 0});
        if (std::max(source, destination) < std::ssize(traffic.work)) return;
        traffic.work.resize(std::max(source, destination) + 1, 1);
        traffic.ranks_line = row.line();
    });
    if (rows.rows.empty()) throw bad_line(file, 1, "there is no row of traffic below the header");
    traffic.rows = std::move(rows.rows);
    return traffic;
}

const StoredJson& member_of(const StoredJson& object, const char* key) {
    if (!object.contains(key)) throw BadInput(fmt::format("\"{}\" is missing", key));
    return object[key];
}

std::string number_text(const StoredJson& value) {
    if (!value.is_number()) throw BadInput("expected a number");
    return value.dump();
}

std::int64_t whole_member(const StoredJson& object, const char* key, std::int64_t least = 0,
                          std::int64_t most = no_limit) {
    const StoredJson& value = member_of(object, key);
    return parsed(key, [&] { return parse_integer(number_text(value), least, most); });
}

/// Hands each item of a list to `take`, and puts "key[index]: " before any BadInput that it throws.
template <typename Take>
void for_each_item(const StoredJson& object, const char* key, const Take& take) {
    std::size_t index = 0;
    for (const StoredJson& item : member_of(object, key))
        parsed(fmt::format("{}[{}]", key, index++), [&] { take(item); });
}

RankTraffic traffic_of_result(const StoredJson& result, TrafficRows rows) {
    if (!result.contains("command") || result["command"] != "mpirun") {
        throw BadInput("this is not a result of ouro mpirun --json");
    }
    if (whole_member(result, "format") > result_format) throw BadInput("a later release of Ouro wrote this result");
    const StoredJson& settings = member_of(result, "configuration");
    const StoredJson& node_file = member_of(settings, "node-file");
    const double cycles_per_block = parsed(
        "cycles-per-block", [&] { return parse_real(number_text(member_of(settings, "cycles-per-block")), 0, 1e6); });
    const auto overhead = static_cast<double>(whole_member(settings, "overhead"));
    const bool is_mesh = member_of(settings, "torus").is_null();
    RankTraffic::Run run{
        .torus = parse_torus(member_of(settings, is_mesh ? "mesh" : "torus").get<std::string>(),
                             is_mesh ? Edges::mesh : Edges::torus),
        .ranks_per_node = static_cast<int>(whole_member(settings, "ranks-per-node", 1, mpi::max_ranks)),
        .node_file = node_file.is_null() ? "" : node_file.get<std::string>(),
        .cycles = static_cast<double>(whole_member(result, "cycles")),
        .cycles_per_block = cycles_per_block,
        .flit_bits = static_cast<int>(whole_member(result, "flit_bits", 1, std::numeric_limits<int>::max())),
        .has_one_port = member_of(settings, "port-model") != "all"};
    for (const auto& [key, value, least, most] :
         {std::tuple{"vc-depth", &run.fabric.vc_depth, min_vc_depth, max_vc_depth},
          {"hop-cycles", &run.fabric.hop_cycles, min_hop_cycles, max_hop_cycles},
          {"link-cycles", &run.fabric.link_cycles, 0, max_link_cycles}}) {
        if (settings.contains(key)) *value = static_cast<int>(whole_member(settings, key, least, most));
    }

    std::vector<double> work;
    bool has_overheads = false;  // Results of 0.1 lack them, and have one at each end of each message.
    for_each_item(result, "ranks", [&](const StoredJson& rank) {
        run.nodes.push_back(run.torus.node(whole_member(rank, "node")));
        work.push_back(cycles_per_block * static_cast<double>(whole_member(rank, "blocks")));
        has_overheads = rank.contains("overheads");
        if (has_overheads) work.back() += overhead * static_cast<double>(whole_member(rank, "overheads"));
    });
    if (work.empty() || std::ssize(work) > mpi::max_ranks) {
        throw BadInput(fmt::format("\"ranks\" must list 1 to {} ranks", with_commas(mpi::max_ranks)));
    }
    for_each_item(result, "traffic", [&](const StoredJson& pair) {
        const auto source = static_cast<int>(whole_member(pair, "source", 0, std::ssize(work) - 1));
        const auto destination = static_cast<int>(whole_member(pair, "destination", 0, std::ssize(work) - 1));
        const auto messages = static_cast<double>(whole_member(pair, "messages"));
        rows.add({source, destination, static_cast<double>(whole_member(pair, "bytes")), messages});
        if (has_overheads) return;
        work[source] += overhead * messages;
        work[destination] += overhead * messages;
    });
    if (std::ranges::max(work) == 0) std::ranges::fill(work, 1);
    return {.rows = std::move(rows.rows), .work = std::move(work), .run = std::move(run)};
}

RankTraffic read_traffic_result(const std::filesystem::path& file, std::string_view text, TrafficRows rows) {
    const auto line_at = [&](std::size_t offset) { return 1 + std::ranges::count(text.substr(0, offset), '\n'); };
    try {
        RankTraffic traffic = parsed(file.string(), [&] { return traffic_of_result(StoredJson::parse(text), rows); });
        traffic.ranks_line = line_at(text.find("\"ranks\""));
        return traffic;
    } catch (const StoredJson::parse_error& error) {
        throw bad_line(file, line_at(error.byte - 1), "the JSON is damaged or cut short here");
    } catch (const StoredJson::exception& error) {
        throw BadInput(fmt::format("{}: ouro mpirun did not write this: {}", file.string(), abridged(error.what())));
    }
}

}  // namespace

RankTraffic read_rank_traffic(const std::filesystem::path& file, std::int64_t most_bytes_in_all) {
    // A result is an object, under whatever name it was stored.
    const std::string text = read_text_file(file);
    return (trimmed(text).starts_with('{') ? read_traffic_result : read_traffic_table)(file, text, {most_bytes_in_all});
}

}  // namespace ouro
