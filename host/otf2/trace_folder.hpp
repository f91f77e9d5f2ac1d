#pragma once

#include <filesystem>

#include "otf2/event_log.hpp"

namespace ouro::otf2 {

/// The folder that gets a trace: traces.otf2, traces.def and traces/. An earlier trace is replaced, once the new one
/// is whole; whatever else the folder holds stays.
class TraceFolder {
public:
    /// Throws BadInput unless the trace can be written there. Changes nothing.
    explicit TraceFolder(const std::filesystem::path& folder);

    /// True if writing the trace would spoil that file, or the other way round.
    [[nodiscard]] bool claims(const std::filesystem::path& file) const;
    /// Throws RunFailure.
    void write(EventLog& log, const Torus& torus) const;

private:
    std::filesystem::path folder_;
};

}  // namespace ouro::otf2
