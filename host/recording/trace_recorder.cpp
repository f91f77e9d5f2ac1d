#include "recording/trace_recorder.hpp"

#include <fmt/format.h>

namespace ouro {

void TraceRecorder::message_created(const MessageRecord& message) {
    std::string destinations;
    for (const Node node : message.destinations) destinations += fmt::format("{} ", number(node));
    destinations.pop_back();
    const auto [causes, after] = causality_.add_row(rows_[message.id] = next_row_++, message);
    csv_.row(message.created, number(message.source), destinations, message.bytes, message.name, torus_,
             message.plan ? name_of(*message.plan) : "", after ? std::to_string(*after) : "", as_text(causes));
}

void TraceRecorder::message_delivered(Cycle cycle, const MessageRecord& message, Node destination) {
    causality_.row_arrived(rows_.at(message.id), cycle, message, destination);
}

void TraceRecorder::message_finished(Cycle /*cycle*/, const MessageRecord& message) {
    rows_.erase(message.id);
}

}  // namespace ouro
