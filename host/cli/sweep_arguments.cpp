#include "cli/sweep_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "cli/network_arguments.hpp"
#include "cli/traffic_arguments.hpp"
#include "cli/value_list.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

constexpr std::size_t most_combinations = 10'000;

struct RunArguments {
    Options options;
    NetworkArguments network{options};
    TrafficArguments traffic{options};

    [[nodiscard]] Option& option(std::string_view key) { return *options.find(fmt::format("--{}", key)); }
};

void parse_list(SweepAxis& axis, std::string_view typed) {
    RunArguments run;
    Option& option = run.option(axis.key);
    const auto default_value = as_text(option.value());
    axis.values = parse_value_list(option, typed, most_combinations);
    for (const auto& value : axis.values) {
        std::error_code ignored;
        if (axis.names_files && std::filesystem::is_other(value, ignored)) {
            throw BadInput(fmt::format("{} is a pipe or a device, and every run must read it anew", value));
        }
    }
    axis.is_default = axis.values == std::vector{default_value};
    axis.incidental = option.incidental && !axis.varies();
}

std::optional<ModelOptions> model_of(RunArguments& run, const NetworkOptions& network,
                                     const SyntheticOptions& traffic) {
    const bool is_local = as_text(run.option("traffic").value()) == name_of(Pattern::local);
    if (!is_local || traffic.burst || traffic.multicast_fraction > 0) return std::nullopt;
    return ModelOptions{network.torus,
                        std::get<double>(run.option("local-fraction").value()),
                        static_cast<int>(std::get<std::int64_t>(run.option("local-radius").value())),
                        traffic.packet_flits,
                        network.fabric.vc_depth,
                        network.port_model};
}

/// Throws BadInput, IdleOption among them.
Curve curve_of(const Study& study, const std::vector<std::string>& values) {
    RunArguments run;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!values[index].empty()) run.option(study.axes[index].key).set(values[index]);
    }
    if (!study.loads.empty()) run.option("load").set(fmt::to_string(study.loads.back()));
    const auto resolved = run.traffic.resolve(run.network.resolve());
    Curve curve{values, resolved.network.torus};
    const auto* traffic = std::get_if<SyntheticOptions>(&resolved.traffic);
    if (traffic == nullptr || run.options.given("--flows")) return curve;
    curve.generators = {traffic->packet_flits, 1 + traffic->multicast_fraction * (traffic->destinations - 1)};
    curve.model = model_of(run, resolved.network, *traffic);
    return curve;
}

/// The last axis turns fastest.
std::vector<std::string> combination(const std::vector<SweepAxis>& axes, std::size_t number) {
    std::vector<std::string> values(axes.size());
    for (std::size_t index = axes.size(); index-- > 0; number /= axes[index].values.size()) {
        values[index] = axes[index].values[number % axes[index].values.size()];
    }
    return values;
}

std::size_t count_combinations(const Study& study) {
    std::size_t count = 1;
    for (const auto& axis : study.axes) count = std::min(count * axis.values.size(), most_combinations + 1);
    if (count * std::max<std::size_t>(study.loads.size(), 1) > most_combinations) {
        throw BadInput(
            fmt::format("the lists make more than {}; split the study", counted(most_combinations, "combination")));
    }
    return count;
}

/// An option is left out of the curves that it cannot affect, and refused only if that is all of them.
void add_every_curve(Study& study) {
    std::map<std::size_t, std::string> why_idle;
    std::set<std::vector<std::string>> seen;
    for (std::size_t number = 0, count = count_combinations(study); number < count; ++number) {
        for (auto values = combination(study.axes, number); seen.insert(values).second;) {
            try {
                study.curves.push_back(curve_of(study, values));
            } catch (const IdleOption& idle) {
                const auto axis = std::ranges::find(study.axes, idle.name().substr(2), &SweepAxis::key);
                if (axis == study.axes.end()) throw;
                why_idle.emplace(axis - study.axes.begin(), idle.what());
                values[axis - study.axes.begin()].clear();
            }
        }
    }
    for (const auto& idle : why_idle) {
        const auto lacks_it = [&](const Curve& curve) { return curve.values[idle.first].empty(); };
        if (std::ranges::all_of(study.curves, lacks_it)) throw BadInput(idle.second);
    }
}

}  // namespace

SweepArguments::SweepArguments(Options& options) {
    RunArguments run;
    for (const auto& single : run.options.all()) {
        if (single.kind == Option::Kind::output || single.heading == "Waveforms") continue;
        SweepAxis& axis = axes_.emplace_back(SweepAxis{single.key(), {}, single.kind == Option::Kind::input});
        const bool is_load = axis.key == "load";
        options.heading(single.heading + " (lists, with commas)");
        options
            .add({single.name, single.placeholder,
                  is_load ? single.help + "; without it, each curve finds its points and its saturation" : single.help,
                  [&axis](std::string_view typed) { parse_list(axis, typed); },
                  [&axis, unless_given = is_load ? Setting() : single.value()] {
                      return axis.values.empty() ? unless_given : Setting(axis.values);
                  }})
            .incidental = single.incidental;
    }
    options.heading("Options");
}

Study SweepArguments::resolve() const {
    Study study;
    for (const auto& axis : axes_) {
        if (axis.key == "load") {
            for (const auto& value : axis.values) study.loads.push_back(parse_real(value, 0, 1));
        } else if (!axis.values.empty()) {
            study.axes.push_back(axis);
        }
    }
    std::ranges::sort(study.loads);
    add_every_curve(study);
    return study;
}

}  // namespace ouro
