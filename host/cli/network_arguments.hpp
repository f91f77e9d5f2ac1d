#pragma once

#include <optional>

#include "cli/options.hpp"
#include "cli/wave_arguments.hpp"
#include "nic/network_options.hpp"

namespace ouro {

/// Declares --torus alone. With no torus in `torus`, it has no default.
Option& declare_torus(Options& options, std::optional<Torus>& torus);

void declare_torus_and_mesh(Options& options, std::optional<Torus>& torus);

void declare_vcs(Options& options, int& vcs);

/// Where a command differs from the rest.
struct NetworkChoices {
    bool plan = true;           ///< Users choose it.
    bool default_torus = true;  ///< 8x8. If not, the command calls `use_torus_unless_given`.
};

/// The options that every simulating command shares: those that shape the network, --max-cycles and waves.
class NetworkArguments {
public:
    explicit NetworkArguments(Options& options, NetworkChoices choices = {});

    [[nodiscard]] bool is_shape_given() const { return options_.given("--torus") || options_.given("--mesh"); }
    [[nodiscard]] const Torus& torus() const { return torus_.value(); }
    void use_torus_unless_given(const Torus& torus);
    /// Throws BadInput.
    [[nodiscard]] NetworkOptions resolve() const;

private:
    const Options& options_;
    NetworkOptions network_;
    std::optional<Torus> torus_;
    std::optional<Cycle> max_cycles_;
    WaveArguments wave_;
};

}  // namespace ouro
