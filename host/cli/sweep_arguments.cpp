#include "cli/sweep_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/energy_arguments.hpp"
#include "cli/network_arguments.hpp"
#include "cli/traffic_arguments.hpp"
#include "cli/value_list.hpp"

namespace ouro {
namespace {

struct RunArguments {
    Options options;
    NetworkArguments network{options};
    TrafficArguments traffic{options, network};
    EnergyArguments energy{options};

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

std::variant<Curve, IdleAxis> examine(const Study& study, const std::vector<std::string>& values) {
    RunArguments run;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!values[index].empty()) run.option(study.axes[index].key).set(values[index]);
    }
    if (!study.loads.empty()) run.option("load").set(fmt::to_string(study.loads.back()));
    for (const Option& option : run.options.all()) {
        if (const auto why = option.why_idle()) return IdleAxis{option.key(), *why};
    }
    auto [traffic_run, length] = run.traffic.resolve();
    run.energy.prepare(traffic_run.network);
    return curve_for(values, traffic_run, length, run.traffic.pattern());
}

}  // namespace

SweepArguments::SweepArguments(Options& options) {
    RunArguments run;
    for (const auto& single : run.options.all()) {
        if (single.kind == Option::Kind::output || single.heading == "Waveforms") continue;
        SweepAxis& axis = axes_.emplace_back(SweepAxis{single.key(), {}, single.kind == Option::Kind::input});
        const bool is_load = axis.key == "load";
        options.heading(single.heading + " (lists, with commas)");
        Option& list = options.add(
            {single.name, single.placeholder,
             is_load ? single.help + "; without it, each curve finds its points and its saturation" : single.help,
             [&axis](std::string_view typed) { parse_list(axis, typed); },
             [&axis, &options, rival = single.rival, unless_given = is_load ? Setting() : single.value()] {
                 if (!rival.empty() && options.given(rival)) return Setting();
                 return axis.values.empty() ? unless_given : Setting(axis.values);
             }});
        list.incidental = single.incidental;
        list.rival = single.rival;
    }
    const auto has_given_points = [&options] { return options.given("--load") || options.given("--flows"); };
    options.find("--latency-limit")->needs({has_given_points, "without --load or --flows"});
    options.heading("Options");
}

Study SweepArguments::resolve(const std::function<void(const IdleAxis&)>& object) const {
    Study study;
    for (const auto& axis : axes_) {
        if (axis.key == "load") {
            for (const auto& value : axis.values) study.loads.push_back(parse_real(value, 0, 1));
        } else if (!axis.values.empty()) {
            study.axes.push_back(axis);
        }
    }
    std::ranges::sort(study.loads);
    for (const IdleAxis& idle : add_every_curve(study, std::bind_front(examine, std::cref(study)))) object(idle);
    return study;
}

}  // namespace ouro
