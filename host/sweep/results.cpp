// results.csv and the JSON result hold the same fields.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/csv_writer.hpp"
#include "sweep/load_search.hpp"
#include "sweep/study_outputs.hpp"

namespace ouro {
namespace {

using Fields = Configuration;

Setting or_none(std::optional<double> value) {
    return value ? Setting(*value) : Setting();
}

Setting or_none(const std::string& text) {
    return text.empty() ? Setting() : Setting(text);
}

Fields option_fields(const Study& study, const Curve& curve) {
    Fields fields;
    for (std::size_t index = 0; index < study.axes.size(); ++index) {
        if (study.axes[index].incidental) continue;
        auto name = study.axes[index].key;
        std::ranges::replace(name, '-', '_');
        fields.emplace_back(name, or_none(curve.values[index]));
    }
    return fields;
}

Fields curve_fields(const Curve& curve) {
    const auto saturation = saturation_of(curve);
    const auto crossing = saturation ? saturation->crossing : std::nullopt;
    return {{"zero_load_latency", saturation ? Setting(saturation->zero_load_latency) : Setting()},
            {"saturation_load", crossing ? Setting(crossing->load) : Setting()},
            {"saturation_below", crossing ? Setting(crossing->below) : Setting()},
            {"saturation_above", crossing ? Setting(crossing->above) : Setting()},
            {"model_saturation_load", curve.prediction ? Setting(curve.prediction->saturation_load) : Setting()}};
}

Fields measured_fields(const Measured& run) {
    const auto count = [](std::uint64_t number) { return Setting(static_cast<std::int64_t>(number)); };
    return {{"offered_load", run.offered_load},
            {"accepted_load", run.accepted_load},
            {"least_accepted_load", run.least_accepted_load},
            {"saturated", run.saturated},
            {"messages", count(run.all.count)},
            {"mean_hops", or_none(run.all.mean_hops)},
            {"latency", or_none(run.all.latency)},
            {"latency_ci95", or_none(run.all.margin)},
            {"latency_p50", or_none(run.all.p50)},
            {"latency_p99", or_none(run.all.p99)},
            {"latency_max", or_none(run.all.max)},
            {"network_latency", or_none(run.all.network_latency)},
            {"unicast_latency", or_none(run.unicast.latency)},
            {"unicast_latency_ci95", or_none(run.unicast.margin)},
            {"multicast_latency", or_none(run.multicast.latency)},
            {"multicast_latency_ci95", or_none(run.multicast.margin)},
            {"flit_hops", count(run.flit_hops)},
            {"buffer_writes", count(run.buffer_writes)}};
}

Fields point_fields(const LoadPoint& point) {
    Fields fields{{"load", or_none(point.load)}, {"status", std::string(point.result ? "ok" : "failed")}};
    for (const auto& [name, value] : measured_fields(point.result.value_or(Measured{}))) {
        fields.emplace_back(name, point.result ? value : Setting());
    }
    fields.emplace_back("model_latency", or_none(point.model_latency));
    fields.emplace_back("error", or_none(point.error));
    return fields;
}

}  // namespace

void write_results_csv(const Study& study, std::ostream& out) {
    CsvWriter csv(out);
    for (std::size_t index = 0; index < study.curves.size(); ++index) {
        const auto& curve = study.curves[index];
        const auto of_curve = curve_fields(curve);
        for (const auto& point : curve.points) {
            Fields row{{"curve", static_cast<std::int64_t>(index)}};
            for (const auto& part : {option_fields(study, curve), point_fields(point), of_curve}) {
                row.insert(row.end(), part.begin(), part.end());
            }
            if (&point == &study.curves.front().points.front()) {
                for (const auto& field : row) csv.cell(field.first);
                csv.end_row();
            }
            for (const auto& field : row) csv.cell(as_text(field.second));
            csv.end_row();
        }
    }
}

Json study_json(const Study& study) {
    Json result;
    for (const auto& curve : study.curves) {
        Json& entry = result["curves"].emplace_back(as_json(curve_fields(curve)));
        entry["options"] = as_json(option_fields(study, curve));
        for (const auto& point : curve.points) entry["points"].push_back(as_json(point_fields(point)));
    }
    return result;
}

}  // namespace ouro
