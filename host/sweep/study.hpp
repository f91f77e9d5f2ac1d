#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/model_options.hpp"
#include "report/figures.hpp"
#include "statistics/measured_run.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// One run. Once it has ended, it has either a result or an error.
struct LoadPoint {
    enum class Role : std::uint8_t { given, zero_load, scouting, deciding, filling };

    std::optional<double> load;  ///< None for a trace or a table of flows.
    Role role = Role::given;
    /// Options of `ouro run` that replace the curve's own, or remove them if their value is empty.
    std::vector<std::pair<std::string, std::string>> options;
    bool maps_links = false;
    std::optional<RunResult> result;
    std::optional<double> model_latency;
    std::optional<LinkMap> links;
    std::string error;

    [[nodiscard]] std::optional<double> latency() const { return result ? result->all.latency.mean : std::nullopt; }
};

/// An option of `ouro run`, and the values that the study gives it.
struct SweepAxis {
    std::string key;  ///< "vc-depth".
    std::vector<std::string> values;
    bool names_files = false;
    bool is_default = false;  ///< Its one value is what it would have had anyway.
    bool incidental = false;  ///< Its one value changes no result.

    [[nodiscard]] bool varies() const { return values.size() > 1; }
};

/// What the model says of a curve.
struct ModelCurve {
    double saturation_load;
    std::vector<Series::Sample> latencies;
};

/// The runs that differ only in their load.
struct Curve {
    std::vector<std::string> values;  ///< By axis; empty where that option would have no effect.
    Torus torus;
    /// None for a trace or a table of flows.
    struct Generators {
        double flits;   ///< Of the mean message.
        double copies;  ///< Its destinations.
        double burst = 1;
        double precision = RunLength().precision;
        std::optional<std::uint64_t> flit_hop_limit;  ///< None if the window is given.
    };
    std::optional<Generators> generators;
    std::optional<ModelOptions> model;  ///< If the model covers this traffic.
    std::vector<LoadPoint> points;      ///< By rising load.
    std::optional<ModelCurve> prediction;
    FabricOptions fabric;
};

struct Study {
    std::vector<SweepAxis> axes;  ///< Without the load.
    std::vector<double> loads;    ///< Rising. If there are none, each curve finds its own.
    std::vector<Curve> curves;

    /// "traffic tornado, vc-depth 8": what sets a curve apart, leaving out one axis if it is given.
    [[nodiscard]] std::string label(const Curve& curve, const SweepAxis* without = nullptr) const;
    /// The same, with the load.
    [[nodiscard]] std::string label(const Curve& curve, const LoadPoint& point) const;
    /// The options of `ouro run` for a point, but for its outputs. `copies` replace the input files, by their names.
    [[nodiscard]] std::vector<std::string> arguments(const Curve& curve, const LoadPoint& point,
                                                     const std::map<std::string, std::string>& copies) const;
    [[nodiscard]] std::vector<const Curve*> curves_at(const std::vector<std::size_t>& indices) const;
};

/// A curve without points, for a run whose load a sweep can vary if it has a `pattern`. Throws BadInput.
Curve curve_for(std::vector<std::string> values, const TrafficRun& run, const RunLength& length,
                const std::optional<PatternOptions>& pattern);

}  // namespace ouro
