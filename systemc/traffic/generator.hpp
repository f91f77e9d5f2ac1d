#pragma once

#include <span>
#include <vector>

#include "traffic/synthetic_traffic.hpp"
#include "traffic/timetable.hpp"
#include "traffic/traffic_core.hpp"

namespace ouro {

/// A core that sends what its timetable says.
class Generator : public TrafficCore {
public:
    Generator(const sc_core::sc_module_name& name, SyntheticTraffic& traffic, Node node);

    /// Up to and including the current cycle.
    [[nodiscard]] virtual Created created() const = 0;

protected:
    /// Takes the timetable's next entry, and draws its destinations. They last until the next call.
    Message next_message(Cycle created);
    Message message_to(std::span<const Node> destinations, int flits, Cycle created);

    SyntheticTraffic& traffic_;
    Timetable timetable_;
    Created sent_;

private:
    int node_count_;
    Random random_;
    std::vector<Node> destinations_;
};

/// Creates its messages whatever becomes of them.
class OpenLoopCore final : public Generator {
public:
    using Generator::Generator;

    [[nodiscard]] Created created() const override;

private:
    [[nodiscard]] Cycle next_due() const override { return traffic_.stopped_ ? never : timetable_.next().cycle; }
    void send_next(Nic& nic) override;
};

}  // namespace ouro
