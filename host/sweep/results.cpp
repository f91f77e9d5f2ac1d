// The CSV files and the JSON result hold the same fields.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/csv_writer.hpp"
#include "sweep/pooling.hpp"
#include "sweep/study_outputs.hpp"

namespace ouro {
namespace {

using Fields = Configuration;

struct CurveFields {
    Fields options;
    Fields own;
    std::vector<Fields> points;
};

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

Fields saturation_fields(const std::optional<Saturation>& saturation) {
    const auto crossing = saturation ? saturation->crossing : std::nullopt;
    return {{"zero_load_latency", saturation ? Setting(saturation->zero_load_latency) : Setting()},
            {"saturation_load", crossing ? Setting(crossing->load) : Setting()},
            {"saturation_below", crossing ? Setting(crossing->below) : Setting()},
            {"saturation_above", crossing ? Setting(crossing->above) : Setting()}};
}

Fields point_fields(const LoadPoint& point) {
    Fields fields{{"load", or_none(point.load)}, {"status", std::string(point.result ? "ok" : "failed")}};
    for (const auto& [name, value] : as_columns(point.result.value_or(RunResult{}))) {
        // The column `cycles` is the option's.
        fields.emplace_back(name == "cycles" ? "run_cycles" : name, point.result ? value : Setting());
    }
    std::vector<std::string> own_options;
    for (const auto& [key, value] : point.options) {
        if (!value.empty()) own_options.push_back(fmt::format("{}={}", key, value));
    }
    fields.emplace_back("point_options", or_none(as_text(own_options)));
    fields.emplace_back("model_latency", or_none(point.model_latency));
    fields.emplace_back("error", or_none(point.error));
    return fields;
}

Fields point_fields(const PooledPoint& point) {
    return {{"load", or_none(point.load)},
            {"seeds", static_cast<std::int64_t>(point.seeds)},
            {"saturated", point.saturated},
            {"offered_load", point.offered_load},
            {"accepted_load", point.accepted_load.mean},
            {"accepted_load_ci95", point.accepted_load.margin},
            {"latency", point.latency ? Setting(point.latency->mean) : Setting()},
            {"latency_ci95", point.latency ? Setting(point.latency->margin) : Setting()},
            {"round_trip", or_none(point.round_trip)},
            {"energy_per_message", or_none(point.energy_per_message)},
            {"energy_per_bit", or_none(point.energy_per_bit)}};
}

std::vector<CurveFields> own_fields(const Study& study) {
    std::vector<CurveFields> curves;
    for (const Curve& curve : study.curves) {
        CurveFields fields{option_fields(study, curve), saturation_fields(saturation_of(curve))};
        fields.own.emplace_back("model_saturation_load",
                                curve.prediction ? Setting(curve.prediction->saturation_load) : Setting());
        for (const LoadPoint& point : curve.points) fields.points.push_back(point_fields(point));
        curves.push_back(std::move(fields));
    }
    return curves;
}

std::vector<CurveFields> pooled_fields(const Study& study) {
    std::vector<CurveFields> curves;
    for (const PooledCurve& curve : pooled_curves(study)) {
        CurveFields fields{option_fields(study, curve.options), saturation_fields(curve.saturation)};
        std::erase_if(fields.options, [](const auto& field) { return field.first == "seed"; });
        for (const PooledPoint& point : curve.points) fields.points.push_back(point_fields(point));
        curves.push_back(std::move(fields));
    }
    return curves;
}

void write_rows(const std::vector<CurveFields>& curves, std::ostream& out) {
    CsvWriter csv(out);
    bool has_header = false;
    for (const CurveFields& curve : curves) {
        for (const Fields& point : curve.points) {
            Fields row{{"curve", &curve - curves.data()}};
            for (const auto& part : {curve.options, point, curve.own}) row.insert(row.end(), part.begin(), part.end());
            if (!std::exchange(has_header, true)) {
                for (const auto& field : row) csv.cell(field.first);
                csv.end_row();
            }
            for (const auto& field : row) csv.cell(as_text(field.second));
            csv.end_row();
        }
    }
}

Json curves_json(const std::vector<CurveFields>& curves) {
    Json list = Json::array();
    for (const CurveFields& curve : curves) {
        Json& entry = list.emplace_back(as_json(curve.own));
        entry["options"] = as_json(curve.options);
        entry["points"] = Json::array();
        for (const Fields& point : curve.points) entry["points"].push_back(as_json(point));
    }
    return list;
}

}  // namespace

void write_results_csv(const Study& study, std::ostream& out) {
    write_rows(own_fields(study), out);
}

void write_pooled_csv(const Study& study, std::ostream& out) {
    write_rows(pooled_fields(study), out);
}

Json study_json(const Study& study) {
    Json result;
    result["curves"] = curves_json(own_fields(study));
    result["pooled"] = curves_json(pooled_fields(study));
    return result;
}

}  // namespace ouro
