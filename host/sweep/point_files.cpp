#include "sweep/point_files.hpp"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "fabric/fabric_options.hpp"
#include "formats/csv_reader.hpp"

namespace ouro {
namespace {

Port port_named(std::string_view name) {
    for (int port = 0; port < max_ports; ++port) {
        if (name_of(static_cast<Port>(port)) == name) return static_cast<Port>(port);
    }
    throw BadInput(fmt::format("{} is no port", in_quotes(name)));
}

}  // namespace

RunResult read_run_result(const std::filesystem::path& file) try {
    const auto run = read_json_file(file);
    if (run.at("version") != OURO_VERSION || run.at("rtl_hash") != std::string(rtl_hash())) {
        throw BadInput(fmt::format("{} comes from another version of Ouro or of its RTL", file.string()));
    }
    return run_result_from(run);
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
