#pragma once

#include <optional>

#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "nic/nic_observer.hpp"
#include "report/run_report.hpp"
#include "statistics/link_statistics.hpp"

namespace ouro {

class TorusNetwork;

/// The observers that every simulating command offers: --links, --report, and progress on a terminal.
class Instruments : private NicObserver {
public:
    explicit Instruments(Options& options);

    /// Before the run. `expected_cycles` turns the progress into a percentage.
    void attach(TorusNetwork& network, std::optional<Cycle> expected_cycles = {});
    /// Null without --report, and before `attach`. A command adds its own sections before `finish`.
    [[nodiscard]] RunReport* report() { return report_ ? &*report_ : nullptr; }
    /// After a run that went well: writes their files.
    void finish();

private:
    void message_delivered(Cycle cycle, const MessageRecord& message, Node destination) override;

    const Options& options_;
    OutputFile links_file_;
    std::optional<LinkStatistics> links_;
    OutputFile report_file_;
    std::optional<RunReport> report_;
    ProgressLine progress_;
    std::optional<Cycle> expected_cycles_;
    Cycle last_seen_ = 0;
};

}  // namespace ouro
