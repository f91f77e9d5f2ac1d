#pragma once

#include <optional>

#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "nic/nic_observer.hpp"
#include "statistics/link_statistics.hpp"

namespace ouro {

class TorusNetwork;

/// The observers that every simulating command offers, with their options: --links, and progress on a terminal.
class Instruments : private NicObserver {
public:
    explicit Instruments(Options& options);

    /// Before the run. `expected_cycles` turns the progress into a percentage.
    void attach(TorusNetwork& network, std::optional<Cycle> expected_cycles = {});
    /// After a run that went well: writes their files.
    void finish();

private:
    void message_delivered(Cycle cycle, const MessageRecord& message, Node destination) override;

    const Options& options_;
    OutputFile links_file_;
    std::optional<LinkStatistics> links_;
    ProgressLine progress_;
    std::optional<Cycle> expected_cycles_;
    Cycle last_seen_ = 0;
};

}  // namespace ouro
