#include "traffic/generator.hpp"

namespace ouro {

Generator::Generator(const sc_core::sc_module_name& name, SyntheticTraffic& traffic, Node node)
    : TrafficCore(name, traffic.network_, traffic.waker_, node),
      traffic_(traffic),
      timetable_(traffic.options_, node, traffic.seed_),
      node_count_(traffic.network_.torus().node_count()),
      random_(Timetable::other_draws(node, traffic.seed_)) {}

Message Generator::next_message(Cycle created) {
    const auto entry = timetable_.next();
    timetable_.advance();
    if (entry.shape.destinations == 0) {
        destinations_.assign(1, entry.stream->pattern(node(), random_));
    } else {
        choose_other_nodes(node_count_, node(), entry.shape.destinations, random_, destinations_);
    }
    return message_to(destinations_, entry.shape.flits, created);
}

Message Generator::message_to(std::span<const Node> destinations, int flits, Cycle created) {
    const std::uint64_t name = sent_.messages++ * node_count_ + number(node());
    sent_.flits += flits;
    return {.destinations = destinations,
            .bytes = traffic_.payloads_.of(name, bytes_in(flits)),
            .created = created,
            .name = name};
}

Created OpenLoopCore::created() const {
    Created all = sent_;
    for (Timetable ahead = timetable_; ahead.next().cycle <= now(); ahead.advance()) {
        ++all.messages;
        all.flits += ahead.next().shape.flits;
    }
    return all;
}

void OpenLoopCore::send_next(Nic& nic) {
    const Message message = next_message(timetable_.next().cycle);
    traffic_.dustbin_.expect(message.destinations.size());
    nic.send(message);
}

}  // namespace ouro
