#include "energy/energy.hpp"

#include <fmt/format.h>

#include <climits>
#include <nlohmann/json.hpp>
#include <numeric>

#include "formats/csv_reader.hpp"
#include "support/errors.hpp"

namespace ouro {
namespace {

std::optional<double> share_of(double total, std::uint64_t count) {
    return count > 0 ? std::optional(total / static_cast<double>(count)) : std::nullopt;
}

Json or_null(std::optional<double> value) {
    return value ? Json(*value) : Json();
}

}  // namespace

EnergyCosts read_energy_costs(const std::filesystem::path& file) {
    constexpr double dearest = 1e9;
    EnergyCosts costs{};
    std::array<std::size_t, energy_events.size()> lines{};
    read_csv(file, {{"event", "picojoules"}, {}}, [&](const CsvRow& row) {
        const auto event = parsed("event", [&] { return parse_choice(row.filled("event"), energy_events); });
        if (lines[event] != 0) {
            throw BadInput(fmt::format("line {} has the cost of {} already", lines[event], energy_events[event]));
        }
        lines[event] = row.line();
        costs[event] = row.real("picojoules", 0, dearest);
    });
    if (lines == decltype(lines){}) throw BadInput(fmt::format("{} lists no event", file.string()));
    return costs;
}

EventCounts events_between(const FabricTotals& before, const FabricTotals& after, std::uint64_t router_cycles) {
    const std::uint64_t writes = after.buffer_writes - before.buffer_writes;
    const std::uint64_t hops = after.flit_hops - before.flit_hops;
    const std::uint64_t injected = writes - hops;
    return {writes,
            after.link_events.credits - before.link_events.credits + injected,
            after.link_events.heads - before.link_events.heads,
            hops,
            hops,
            after.link_events.bit_toggles - before.link_events.bit_toggles,
            router_cycles};
}

void Activity::add(const MessageRecord& finished) {
    ++messages;
    bits += CHAR_BIT * finished.bytes * finished.destinations.size();
}

double Energy::total() const {
    return std::inner_product(costs.begin(), costs.end(), activity.events.begin(), 0.0);
}

std::optional<double> Energy::per_message() const {
    return share_of(total(), activity.messages);
}

std::optional<double> Energy::per_bit() const {
    return share_of(total(), activity.bits);
}

Json as_json(const Energy& energy) {
    Json json{{"picojoules", energy.total()},
              {"per_message", or_null(energy.per_message())},
              {"per_bit", or_null(energy.per_bit())},
              {"messages", energy.activity.messages},
              {"bits", energy.activity.bits}};
    for (std::size_t event = 0; event < energy_events.size(); ++event) {
        json["events"][std::string(energy_events[event])] = {{"count", energy.activity.events[event]},
                                                             {"cost", energy.costs[event]}};
    }
    return json;
}

Energy energy_from(const Json& json) {
    Energy energy{{.messages = json.at("messages"), .bits = json.at("bits")}};
    for (std::size_t event = 0; event < energy_events.size(); ++event) {
        const Json& entry = json.at("events").at(std::string(energy_events[event]));
        entry.at("count").get_to(energy.activity.events[event]);
        entry.at("cost").get_to(energy.costs[event]);
    }
    return energy;
}

std::string summary_of(const Energy& energy) {
    auto text = fmt::format("Energy: {:.4g} nJ", energy.total() / 1000);
    if (const auto each = energy.per_message()) text += fmt::format(", {:.4g} pJ a message", *each);
    if (const auto each = energy.per_bit()) text += fmt::format(", {:.3g} pJ a bit delivered", *each);
    return text + '\n';
}

}  // namespace ouro
