#pragma once

#include <optional>
#include <string>

#include "report/page.hpp"
#include "statistics/link_statistics.hpp"
#include "statistics/periods.hpp"
#include "statistics/time_slices.hpp"

namespace ouro {

class TorusNetwork;

/// Watches one run, and makes the page of `--report`.
class RunReport {
public:
    explicit RunReport(TorusNetwork& network);

    /// A command's own sections, which come first.
    [[nodiscard]] Page& page() { return page_; }
    /// For a run that goes on after its last message has arrived.
    void set_cycles(Cycle cycles) { cycles_ = cycles; }
    /// For a command that measures only some of the messages.
    void show_in_place_of_all(const RunResult& measured) { measured_ = measured; }

    [[nodiscard]] std::string html(const Configuration& configuration, const LinkStatistics& links) const;

private:
    Torus torus_;
    Page page_;
    Periods whole_run_;
    std::optional<RunResult> measured_;
    TimeSlices slices_;
    Cycle cycles_ = 0;
};

}  // namespace ouro
