#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

#include "cli/options.hpp"
#include "energy/energy.hpp"
#include "nic/torus_network.hpp"

namespace ouro {

/// The option --energy.
class EnergyArguments {
public:
    explicit EnergyArguments(Options& options) {
        options.input("--energy", file_, "Report energy, from a CSV of event,picojoules");
    }

    /// Reads the costs, and has the network count events. Throws BadInput.
    void prepare(NetworkOptions& network) {
        if (file_.empty()) return;
        costs_ = read_energy_costs(file_);
        network.fabric.counts_link_events = true;
    }

    /// None without the option.
    [[nodiscard]] std::optional<Energy> energy_of(const Activity& activity) const {
        return costs_ ? std::optional(Energy{activity, *costs_}) : std::nullopt;
    }

    /// For `report`.
    void attach(TorusNetwork& network) {
        if (costs_) network.observe(counter_);
    }

    /// With the option, adds the energy of a whole run to a command's result.
    void report(const FabricTotals& totals, const Torus& torus, Cycle cycles, std::string& summary, Json& json) const {
        if (const auto energy = energy_of(counter_.activity(totals, torus, cycles))) {
            summary += summary_of(*energy);
            json["energy"] = as_json(*energy);
        }
    }

private:
    std::filesystem::path file_;
    std::optional<EnergyCosts> costs_;
    ActivityCounter counter_;
};

}  // namespace ouro
