#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include "fabric/fabric_options.hpp"
#include "formats/json_result.hpp"
#include "nic/nic_observer.hpp"

// Energy is events counted on the RTL's wires, times a table of costs. docs/energy.md defines each event.
namespace ouro {

inline constexpr std::array<std::string_view, 7> energy_events{
    "buffer_write", "buffer_read", "routing", "crossbar", "link_flit", "link_bit_toggle", "router_cycle"};
using EventCounts = std::array<std::uint64_t, energy_events.size()>;
/// In picojoules.
using EnergyCosts = std::array<double, energy_events.size()>;

/// An event that the file does not list costs nothing. Throws BadInput.
EnergyCosts read_energy_costs(const std::filesystem::path& file);

/// The events from one count to a later one. `router_cycles` are the cycles between them, times the routers.
EventCounts events_between(const FabricTotals& before, const FabricTotals& after, std::uint64_t router_cycles);

/// What happened in some span of cycles.
struct Activity {
    EventCounts events{};
    std::uint64_t messages = 0;  ///< That reached their last destination.
    std::uint64_t bits = 0;      ///< Of their payloads, at each destination.

    void add(const MessageRecord& finished);
};

/// Finds the activity of a whole run.
class ActivityCounter : public NicObserver {
public:
    void message_finished(Cycle /*cycle*/, const MessageRecord& message) override { activity_.add(message); }
    [[nodiscard]] Activity activity(const FabricTotals& totals, const Torus& torus, Cycle cycles) const {
        return {events_between({}, totals, cycles * torus.node_count()), activity_.messages, activity_.bits};
    }

private:
    Activity activity_;
};

struct Energy {
    Activity activity;
    EnergyCosts costs;

    // In picojoules.
    [[nodiscard]] double total() const;
    [[nodiscard]] std::optional<double> per_message() const;
    [[nodiscard]] std::optional<double> per_bit() const;
};

Json as_json(const Energy& energy);
/// Throws Json::exception if a field is missing.
Energy energy_from(const Json& json);
/// One line.
std::string summary_of(const Energy& energy);

}  // namespace ouro
