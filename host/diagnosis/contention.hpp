#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <unordered_map>
#include <vector>

#include "diagnosis/diagnosis.hpp"
#include "nic/packet_queues.hpp"

namespace ouro::diagnosis {

/// Measures the cycles that packets lose to each other, and finds the links where they do.
///
/// A packet has lost as much as its last flit is late, but no more than the cycles in which another held it up.
/// All leads here are those of the scenario `no_contention`.
class Contention : public NicObserver, public FabricObserver {
public:
    /// How far the packets of one name have come.
    struct Transit {
        Cycle ready;  ///< From when the next could leave, if its port were free.
        double lead;
        Cycle arrived = ready;
        double arrival_lead = lead;
    };

    explicit Contention(Torus torus);

    void follow(std::uint64_t name, const Transit& start) { transits_.insert_or_assign(name, start); }
    [[nodiscard]] const Transit& transit(std::uint64_t name) const { return transits_.at(name); }
    void forget(std::uint64_t name) { transits_.erase(name); }
    /// Of the end of the last packet that the node sent, or of one that it is still sending.
    [[nodiscard]] double sending_lead(Node node) const;

    [[nodiscard]] Cycle lost_cycles() const { return lost_cycles_; }
    [[nodiscard]] std::vector<ContendedLink> worst_links() const;

private:
    static constexpr Cycle never = std::numeric_limits<Cycle>::max();

    struct Journey {
        bool has_begun = false;
        bool has_ended = false;
        double first_lead = 0;
        Cycle tail_moved = 0;
        Cycle tail_delay = 0;
        Cycle held_up = 0;
        Cycle last_held_up = never;

        [[nodiscard]] Cycle lost() const { return std::min(tail_delay, held_up); }
        [[nodiscard]] double lead() const { return first_lead + static_cast<double>(lost()); }
    };

    struct Link {
        std::uint64_t flits = 0;
        Cycle stall_cycles = 0;
        Cycle injector_free = 0;
        double injector_lead = 0;
        std::optional<std::uint64_t> injecting;  ///< A packet.
    };

    /// The last stall in a channel's buffer.
    struct Jam {
        Cycle until = 0;
        std::uint64_t packet = 0;
        Link* link = nullptr;  ///< At the jam's front.
    };

    /// What a stall at the front of a queue touches. Jams last, so it is looked up once for a packet and its route.
    struct Front {
        Journey* journey = nullptr;  ///< None until the packet stalls here.
        std::uint64_t packet = 0;
        std::uint32_t route = 0;
        Link* link = nullptr;
        Jam* own_jam = nullptr;          ///< None at the source.
        const Jam* jam_ahead = nullptr;  ///< None at the end of the path.
    };

    void packet_injected(Cycle cycle, const MessageRecord& message, const PacketRecord& packet) override;
    void acknowledgement_injected(Cycle cycle, ouro::Link first_hop) override;
    void probes_read(const Probes& probes) override;
    void message_delivered(Cycle cycle, const MessageRecord& message, Node destination) override;

    Journey& journey_of(Cycle cycle, const TrackedPacket& tracked, const ProbedFlit& flit);
    [[nodiscard]] double first_lead(Cycle cycle, std::uint64_t name, const Link& link);
    void end_moved(Cycle cycle, ProbedFlit flit);
    void tail_moved(Cycle cycle, const TrackedPacket& tracked, const ProbedFlit& flit);
    Front look_up(Cycle cycle, ProbedFlit flit);
    void stalled(Cycle cycle, const Front& front, Stall reason);
    Transit* find_transit(std::uint64_t name);

    Torus torus_;
    PacketQueues queues_{torus_};
    std::unordered_map<std::uint64_t, Transit> transits_;
    std::deque<Journey> journeys_;  ///< Not a Fifo, which moves what `fronts_` points to as it grows.
    std::uint64_t first_journey_ = 0;
    std::vector<Link> links_;
    std::vector<Jam> jams_;
    std::vector<Front> fronts_{queues_.size()};
    std::vector<double> sending_leads_;
    Cycle fastest_hop_ = never;  ///< Measured, since users may change the routers.
    Cycle lost_cycles_ = 0;
};

}  // namespace ouro::diagnosis
