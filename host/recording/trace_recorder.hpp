#pragma once

#include <string>
#include <unordered_map>

#include "formats/csv_writer.hpp"
#include "formats/spool.hpp"
#include "formats/values.hpp"
#include "recording/causality.hpp"

namespace ouro {

/// Writes down every message that a NIC takes in an MPI run, as a trace that `read_trace` reads.
class TraceRecorder : public NicObserver {
public:
    explicit TraceRecorder(const Torus& torus) : torus_(torus.short_title()) {}

    /// It must watch the ranks, as this watches the NICs.
    [[nodiscard]] mpi::MpiObserver& rank_observer() { return causality_; }
    void write(const OutputFile& file) { spool_.copy_to(file); }

private:
    void message_created(const MessageRecord& message) override;
    void message_delivered(Cycle cycle, const MessageRecord& message, Node destination) override;
    void message_finished(Cycle cycle, const MessageRecord& message) override;

    std::string torus_;
    Causality causality_;
    MessageIndex next_row_ = 0;
    std::unordered_map<std::uint64_t, MessageIndex> rows_;  ///< Of the messages under way, by their id.
    Spool spool_;
    CsvWriter csv_{spool_.stream(),
                   {"cycle", "source", "destinations", "bytes", "name", "torus", "plan", "after", "causes"}};
};

}  // namespace ouro
