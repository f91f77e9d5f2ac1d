#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

#include "cli/options.hpp"
#include "energy/energy.hpp"
#include "nic/network_options.hpp"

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

    /// With the option, adds the energy to a command's result.
    void report(const Activity& activity, std::string& summary, Json& json) const {
        if (const auto energy = energy_of(activity)) {
            summary += summary_of(*energy);
            json["energy"] = as_json(*energy);
        }
    }

private:
    std::filesystem::path file_;
    std::optional<EnergyCosts> costs_;
};

}  // namespace ouro
