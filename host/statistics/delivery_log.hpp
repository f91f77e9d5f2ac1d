#pragma once

#include "formats/csv_writer.hpp"
#include "formats/spool.hpp"
#include "nic/nic_observer.hpp"

namespace ouro {

/// A CSV row for every copy of every message, in the order of their arrival.
class DeliveryLog : public NicObserver {
public:
    void message_delivered(Cycle cycle, const MessageRecord& message, Node destination) override {
        csv_.row(message.name, number(message.source), number(destination), message.created, cycle);
    }

    void write(const OutputFile& file) { spool_.copy_to(file); }

private:
    Spool spool_;
    CsvWriter csv_{spool_.stream(), {"message", "source", "destination", "created", "delivered"}};
};

}  // namespace ouro
