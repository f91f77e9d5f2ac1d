#include "sweep/point_files.hpp"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "fabric/fabric_options.hpp"
#include "formats/csv_reader.hpp"
#include "formats/text_file.hpp"

namespace ouro {
namespace {

std::optional<double> number_or_none(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(json.get<double>());
}

MeasuredMessages messages_from(const Json& kind) {
    const auto latency = [&](const char* key) { return number_or_none(kind.at("latency").at(key)); };
    return {kind.at("messages"), number_or_none(kind.at("mean_hops")),
            latency("mean"),     latency("ci95"),
            latency("p50"),      latency("p99"),
            latency("max"),      number_or_none(kind.at("network_latency").at("mean"))};
}

Port port_named(std::string_view name) {
    for (int port = 0; port < max_ports; ++port) {
        if (name_of(static_cast<Port>(port)) == name) return static_cast<Port>(port);
    }
    throw BadInput(fmt::format("{} is no port", in_quotes(name)));
}

}  // namespace

Measured read_measured(const std::filesystem::path& file) try {
    const auto run = Json::parse(read_text_file(file));
    if (run.at("version") != OURO_VERSION || run.at("rtl_hash") != std::string(rtl_hash())) {
        throw BadInput(fmt::format("{} comes from another version of Ouro or of its RTL", file.string()));
    }
    return {run.at("cycles"),
            run.at("offered_load"),
            run.at("accepted_load"),
            run.at("least_accepted_load"),
            run.at("saturated"),
            run.at("flit_hops"),
            run.at("buffer_writes"),
            messages_from(run.at("all")),
            messages_from(run.at("unicast")),
            messages_from(run.at("multicast")),
            {run.at("histogram").at("width"), run.at("histogram").at("counts")}};
} catch (const Json::exception&) {
    throw BadInput(fmt::format("{} is not a result of ouro run", file.string()));
}

LinkMap read_link_map(const std::filesystem::path& file, const Torus& torus, Cycle cycles) {
    LinkMap map(torus, cycles);
    read_csv(file, {{"source", "port", "flits", "stalls"}}, [&](const CsvRow& row) {
        map.add(row.node("source", torus), port_named(row.text("port")), row.integer("flits"), row.integer("stalls"));
    });
    return map;
}

std::string read_complaint(const std::filesystem::path& log) {
    constexpr std::string_view ours = "ouro: ";
    std::ifstream lines(log);
    std::string last;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(ours)) return line.substr(ours.size());
        if (!trimmed(line).empty()) last = trimmed(line);
    }
    return last;
}

}  // namespace ouro
