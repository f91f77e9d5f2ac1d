#include "model/locality_model.hpp"
#include "sweep/study_outputs.hpp"

namespace ouro {

void predict(Study& study) {
    constexpr int steps = 24;
    for (auto& curve : study.curves) {
        if (!curve.model || !curve.model->is_covered()) continue;
        const LocalityModel model(*curve.model);
        for (auto& point : curve.points) point.model_latency = model.latency(*point.load);
        curve.prediction = ModelCurve{model.saturation_load()};
        for (int step = 0; step <= steps; ++step) {
            // Closer together where the curve bends.
            const double left = 1 - static_cast<double>(step) / steps;
            const double load = model.saturation_load() * (1 - left * left);
            if (const auto latency = model.latency(load)) curve.prediction->latencies.push_back({load, *latency});
        }
    }
}

}  // namespace ouro
