#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "mpi/runtime/shipment.hpp"

namespace ouro::mpi {

/// Tells observers what happens, and keeps for them what does not travel with a message. No rank reads any of it.
class Witness {
public:
    void add(MpiObserver& observer) { observers_.push_back(&observer); }
    [[nodiscard]] bool has_observers() const { return !observers_.empty(); }
    [[nodiscard]] bool wants_samples() const { return std::ranges::any_of(observers_, &MpiObserver::wants_samples); }

    template <typename Event, typename... Arguments>
    void tell(Event event, const Arguments&... arguments) const {
        for (MpiObserver* observer : observers_) (observer->*event)(arguments...);
    }

    /// For a packet that serves no message.
    std::uint64_t unused_id() { return next_id_++; }
    /// Gives the send its id.
    void sent(Cycle cycle, Shipment& send, CommunicatorId communicator, std::span<const int> destinations,
              bool is_multicast = false);
    /// Gives the receive its id.
    void posted(Cycle cycle, Shipment& receive);
    void found(Cycle cycle, const Match& message, int destination) const;
    void matched(Cycle cycle, Shipment& receive, bool is_multicast = false);
    void finished(Cycle cycle, const Shipment& shipment);

    /// Returns the message's id.
    std::uint64_t combiner_sent(Cycle cycle, const Junction& from, std::span<const Node> to, bool is_result);
    void combiner_heard(const Junction& at, Node from, bool is_result, bool matters);

private:
    /// Messages with equal keys match in the order that they were sent.
    struct Key {
        Match match;
        int destination;
        bool is_multicast;

        auto operator<=>(const Key&) const = default;
    };

    std::vector<MpiObserver*> observers_;
    std::uint64_t next_id_ = 0;
    std::uint64_t next_receive_id_ = 0;
    std::multimap<Key, std::shared_ptr<MpiMessage>> unmatched_;
    /// Ids by sender, destination and whether it is a result. Those with equal keys arrive in order.
    std::multimap<std::tuple<Junction, Node, bool>, std::uint64_t> between_combiners_;
};

}  // namespace ouro::mpi
