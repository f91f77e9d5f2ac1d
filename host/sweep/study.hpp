#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/model_options.hpp"
#include "report/figures.hpp"
#include "support/cycle.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// Of some messages of a run. Without messages there are no figures.
struct MeasuredMessages {
    std::uint64_t count = 0;
    std::optional<double> mean_hops;
    std::optional<double> latency;
    std::optional<double> margin;  ///< Of the mean latency, at 95 %.
    std::optional<double> p50;
    std::optional<double> p99;
    std::optional<double> max;
    std::optional<double> network_latency;
};

/// What `ouro run` found.
struct Measured {
    Cycle cycles;
    double offered_load;
    double accepted_load;
    double least_accepted_load;
    bool saturated;
    std::uint64_t flit_hops;
    std::uint64_t buffer_writes;
    MeasuredMessages all;
    MeasuredMessages unicast;
    MeasuredMessages multicast;
    Bars histogram;
};

/// One run. Once it has ended, it has either a result or an error.
struct LoadPoint {
    std::optional<double> load;   ///< None for a trace or a table of flows.
    std::optional<Cycle> window;  ///< Only the zero-load point has one of its own.
    bool maps_links = false;
    std::optional<Measured> result;
    std::optional<double> model_latency;
    std::optional<LinkMap> links;
    std::string error;

    [[nodiscard]] std::optional<double> latency() const { return result ? result->all.latency : std::nullopt; }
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
        int packet_flits;
        double copies;  ///< Destinations of the mean message.
    };
    std::optional<Generators> generators;
    std::optional<ModelOptions> model;  ///< If the model covers this traffic.
    std::vector<LoadPoint> points;      ///< By rising load.
    std::optional<ModelCurve> prediction;
};

struct Study {
    std::vector<SweepAxis> axes;  ///< Without the load.
    std::vector<double> loads;    ///< Rising. If there are none, each curve finds its own.
    std::vector<Curve> curves;

    /// "traffic tornado, vc-depth 8": what sets a curve apart, leaving out one axis if it is given.
    [[nodiscard]] std::string label(const Curve& curve, const SweepAxis* without = nullptr) const;
    /// The same, with the load.
    [[nodiscard]] std::string label(const Curve& curve, const LoadPoint& point) const;
    /// The options of `ouro run` for a point, but for its outputs.
    [[nodiscard]] std::vector<std::string> arguments(const Curve& curve, const LoadPoint& point) const;
};

}  // namespace ouro
