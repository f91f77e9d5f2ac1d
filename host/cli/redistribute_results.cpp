#include "cli/redistribute_results.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "formats/text_table.hpp"
#include "support/text.hpp"

namespace ouro {
namespace {

using redistribution::ComparedSchedule;
using redistribution::Comparison;
using redistribution::StepMessage;

std::string steps_text(redistribution::Method method, const redistribution::Steps& steps) {
    std::string text =
        fmt::format("\n{}, as sender>receiver, and :elements where that is not the most\n", name_of(method));
    int number = 0;
    for (const auto& step : steps) {
        const auto longest = std::ranges::max(step, {}, &StepMessage::elements).elements;
        text += fmt::format("  step {}, {}:", ++number, counted(longest, "element"));
        for (const StepMessage& message : step) {
            text += fmt::format(" {}>{}", message.source, message.destination);
            if (message.elements != longest) text += fmt::format(":{}", message.elements);
        }
        text += '\n';
    }
    return text;
}

std::string schedule_table(const Comparison& comparison, bool with_work) {
    std::vector<Row> rows{{"schedule", "steps", "cost", "bound", "kept"}};
    const auto add = [&](std::initializer_list<std::string> cells) { rows.back().insert(rows.back().end(), cells); };
    if (comparison.schedules.front().run) add({"cycles", "verified"});
    if (with_work) add({"then work", "overlapped"});
    for (const ComparedSchedule& compared : comparison.schedules) {
        rows.push_back({std::string(name_of(compared.method)), with_commas(compared.figures.steps),
                        with_commas(compared.figures.cost), with_commas(comparison.lower_bound),
                        with_commas(comparison.kept)});
        if (!compared.run) continue;
        add({with_commas(compared.run->cycles), compared.run->verified ? "yes" : "NO"});
        if (with_work) add({with_commas(compared.run->serial_cycles), with_commas(compared.run->overlapped_cycles)});
    }
    return aligned(rows);
}

}  // namespace

std::string_view name_of(redistribution::Method method) {
    return redistribution::method_names[static_cast<std::size_t>(method)];
}

std::string summary_of(const Comparison& comparison, std::string_view torus, bool with_work) {
    constexpr std::size_t most_ranks_listed = 64;
    const redistribution::Problem& problem = comparison.problem;
    const auto size = [&](redistribution::Count rows, redistribution::Count columns) {
        return columns == 1 ? with_commas(rows) : fmt::format("{}x{}", rows, columns);
    };
    const auto layout = [&](const redistribution::Layout& of) {
        return fmt::format("blocks of {} on {} rank{}", size(of.axes[0].block, of.axes[1].block),
                           size(of.axes[0].places, of.axes[1].places), of.places() == 1 ? "" : "s");
    };
    std::string text = fmt::format("{}, array of {}: {} to {}\n", torus, size(problem.elements[0], problem.elements[1]),
                                   layout(problem.from), layout(problem.to));
    text += schedule_table(comparison, with_work);
    for (const auto& [method, reason] : comparison.left_out) text += fmt::format("Left out: {}\n", reason);
    if (problem.keep != redistribution::Keep::as_placed &&
        (comparison.schedules.front().steps || problem.to.ranks.size() <= most_ranks_listed)) {
        text += fmt::format("Target ranks: {}\n", fmt::join(problem.to.ranks, " "));
    }
    for (const ComparedSchedule& compared : comparison.schedules) {
        if (compared.steps) text += steps_text(compared.method, *compared.steps);
    }
    return text;
}

Json json_of(const Comparison& comparison, bool with_work) {
    Json json;
    json["lower_bound"] = comparison.lower_bound;
    for (const ComparedSchedule& compared : comparison.schedules) {
        Json& row = json["schedules"].emplace_back();
        row["name"] = name_of(compared.method);
        row["steps"] = compared.figures.steps;
        row["cost"] = compared.figures.cost;
        row["cycles"] = compared.run ? Json(compared.run->cycles) : Json();
        row["kept"] = comparison.kept;
        row["verified"] = compared.run && compared.run->verified;
        if (with_work) {
            row["serial_cycles"] = compared.run->serial_cycles;
            row["overlapped_cycles"] = compared.run->overlapped_cycles;
        }
        if (!compared.steps) continue;
        Json& steps = row["messages"] = Json::array();
        for (const auto& step : *compared.steps) {
            Json& messages = steps.emplace_back();
            for (const StepMessage& message : step) {
                Json& one = messages.emplace_back();
                one["source"] = message.source;
                one["destination"] = message.destination;
                one["elements"] = message.elements;
            }
        }
    }
    json["left_out"] = Json::object();
    for (const auto& [method, reason] : comparison.left_out) json["left_out"][std::string(name_of(method))] = reason;
    json["target_ranks"] = comparison.problem.to.ranks;
    return json;
}

}  // namespace ouro
