#include "statistics/run_result.hpp"

#include <nlohmann/json.hpp>
#include <string>

#include "formats/csv_writer.hpp"

namespace ouro {
namespace {

/// The members that a file holds: each is a number, a truth, or nothing.
struct ResultField {
    std::vector<std::string> path;
    std::variant<bool*, double*, std::uint64_t*, std::optional<double>*, std::optional<std::uint64_t>*> member;
};
using ResultFields = std::vector<ResultField>;

void nest(ResultFields& fields, const std::string& name, ResultFields inner) {
    for (ResultField& field : inner) {
        field.path.insert(field.path.begin(), name);
        fields.push_back(std::move(field));
    }
}

ResultFields fields_of(Spread& spread) {
    return {{{"mean"}, &spread.mean}, {{"p50"}, &spread.p50}, {{"p99"}, &spread.p99}, {{"max"}, &spread.max}};
}

ResultFields fields_of(Latency& latency) {
    auto fields = fields_of(static_cast<Spread&>(latency));
    fields.push_back({{"ci95"}, &latency.ci95});
    return fields;
}

ResultFields fields_of(MessageFigures& kind) {
    ResultFields fields{{{"messages"}, &kind.messages}, {{"mean_hops"}, &kind.mean_hops}};
    nest(fields, "latency", fields_of(kind.latency));
    nest(fields, "network_latency", fields_of(kind.network_latency));
    return fields;
}

ResultFields fields_of(RunResult& run) {
    ResultFields fields{{{"cycles"}, &run.cycles},
                        {{"offered_load"}, &run.offered_load},
                        {{"accepted_load"}, &run.accepted_load},
                        {{"least_accepted_load"}, &run.least_accepted_load},
                        {{"least_served_share"}, &run.least_served_share},
                        {{"least_served_source"}, &run.least_served_source},
                        {{"saturated"}, &run.saturated},
                        {{"converged"}, &run.converged},
                        {{"flit_hops"}, &run.flit_hops},
                        {{"buffer_writes"}, &run.buffer_writes},
                        {{"window_start"}, &run.window_start},
                        {{"window_cycles"}, &run.window_cycles},
                        {{"window_flit_hops"}, &run.window_flit_hops},
                        {{"window_buffer_writes"}, &run.window_buffer_writes}};
    nest(fields, "all", fields_of(run.all));
    nest(fields, "unicast", fields_of(run.unicast));
    nest(fields, "multicast", fields_of(run.multicast));
    nest(fields, "round_trip", fields_of(run.round_trip));
    return fields;
}

template <typename Value>
Setting setting_of(const Value& value) {
    if constexpr (requires { value.has_value(); }) {
        return value ? setting_of(*value) : Setting();
    } else if constexpr (std::is_same_v<Value, std::uint64_t>) {
        return static_cast<std::int64_t>(value);
    } else {
        return value;
    }
}

Setting value_of(const ResultField& field) {
    return std::visit([](const auto* member) { return setting_of(*member); }, field.member);
}

template <typename Value>
void read_member(const Json& json, Value& value) {
    if constexpr (requires { value.has_value(); }) {
        if (!json.is_null()) json.get_to(value.emplace());
    } else {
        json.get_to(value);
    }
}

Spread spread_of(const Histogram& values) {
    if (values.count() == 0) return {};
    return {values.mean(), values.percentile(50), values.percentile(99), values.max()};
}

}  // namespace

Latency latency_of(const Histogram& latencies) {
    return {spread_of(latencies), std::nullopt, latencies.bars()};
}

MessageFigures figures_of(const KindStatistics& kind) {
    const std::uint64_t messages = kind.network_latency.count();
    if (messages == 0) return {};
    return {messages, static_cast<double>(kind.hops) / static_cast<double>(messages), latency_of(kind.latency),
            spread_of(kind.network_latency)};
}

Json as_json(const RunResult& result) {
    RunResult copy = result;
    Json json;
    for (const ResultField& field : fields_of(copy)) {
        Json* place = &json;
        for (const auto& name : field.path) place = &(*place)[name];
        *place = as_json(value_of(field));
    }
    json["histogram"]["width"] = result.all.latency.bars.width;
    json["histogram"]["counts"] = result.all.latency.bars.counts;
    if (result.energy) json["energy"] = as_json(*result.energy);
    return json;
}

RunResult run_result_from(const Json& json) {
    RunResult result;
    for (const ResultField& field : fields_of(result)) {
        const Json* place = &json;
        for (const auto& name : field.path) place = &place->at(name);
        std::visit([&](auto* member) { read_member(*place, *member); }, field.member);
    }
    json.at("histogram").at("width").get_to(result.all.latency.bars.width);
    json.at("histogram").at("counts").get_to(result.all.latency.bars.counts);
    if (json.contains("energy")) result.energy = energy_from(json["energy"]);
    return result;
}

Configuration as_columns(const RunResult& result) {
    RunResult copy = result;
    Configuration columns;
    for (ResultField& field : fields_of(copy)) {
        std::erase_if(field.path, [](const std::string& name) { return name == "all" || name == "mean"; });
        columns.emplace_back(fmt::to_string(fmt::join(field.path, "_")), value_of(field));
    }
    columns.emplace_back("energy_per_message", setting_of(result.energy_per_message()));
    columns.emplace_back("energy_per_bit", setting_of(result.energy_per_bit()));
    return columns;
}

void write_sources(const RunResult& result, std::ostream& out) {
    CsvWriter csv(out, {"node", "offered_load", "accepted_load", "latency"});
    for (std::size_t node = 0; node < result.sources.size(); ++node) {
        const SourceFigures& source = result.sources[node];
        csv.row(node, source.offered_load, source.accepted_load, as_text(setting_of(source.latency)));
    }
}

}  // namespace ouro
