#pragma once

#include <filesystem>
#include <vector>

#include "formats/drafts.hpp"
#include "otf2/event_log.hpp"

namespace ouro::otf2 {

/// The folder that gets a trace: traces.otf2, traces.def and traces/. An earlier trace is replaced, once the new one
/// is whole; whatever else the folder holds stays.
class TraceFolder {
public:
    /// Throws BadInput unless the trace can be written there. Changes nothing.
    explicit TraceFolder(const std::filesystem::path& folder);

    /// The files and folders that the trace replaces.
    [[nodiscard]] std::vector<std::filesystem::path> parts() const;
    /// The trace then waits among `drafts`. Throws RunFailure.
    void write(EventLog& log, const Torus& torus, Drafts& drafts) const;

private:
    std::filesystem::path folder_;
};

}  // namespace ouro::otf2
