#pragma once

#include <optional>
#include <string>

#include "cli/options.hpp"
#include "fabric/fabric_options.hpp"

namespace ouro {

/// --wave, --wave-cycles and --wave-nodes.
class WaveArguments {
public:
    void declare(Options& options);
    /// Throws BadInput.
    [[nodiscard]] std::optional<WaveOptions> resolve(const Options& options, const Torus& torus) const;

private:
    OutputFile file_;
    std::string cycles_;
    std::string nodes_;
};

}  // namespace ouro
