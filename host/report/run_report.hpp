#pragma once

#include <string>

#include "report/page.hpp"
#include "statistics/link_statistics.hpp"
#include "statistics/message_statistics.hpp"
#include "statistics/time_slices.hpp"

namespace ouro {

class TorusNetwork;

/// Watches one run, and makes the page of `--report`.
class RunReport {
public:
    explicit RunReport(TorusNetwork& network);

    /// A command's own sections, which come first.
    [[nodiscard]] Page& page() { return page_; }
    /// For a command that measures only some of the messages.
    void replace_messages(const MessageStatistics& measured) { messages_ = measured; }

    [[nodiscard]] std::string html(const Configuration& configuration, const LinkStatistics& links) const;

private:
    Torus torus_;
    Page page_;
    MessageStatistics messages_;
    TimeSlices slices_;
};

}  // namespace ouro
