#pragma once

#include <fmt/format.h>

#include "formats/csv_writer.hpp"
#include "formats/spool.hpp"
#include "nic/nic_observer.hpp"

namespace ouro {

/// Writes down every message that a NIC takes, as a trace that `read_trace` reads. `name` is only for people.
class TraceRecorder : public NicObserver {
public:
    void message_created(const MessageRecord& message) override {
        std::string destinations;
        for (const Node node : message.destinations) destinations += fmt::format("{} ", number(node));
        destinations.pop_back();
        csv_.row(message.created, number(message.source), destinations, message.bytes, message.name);
    }

    void write(const OutputFile& file) { spool_.copy_to(file); }

private:
    Spool spool_;
    CsvWriter csv_{spool_.stream(), {"cycle", "source", "destinations", "bytes", "name"}};
};

}  // namespace ouro
