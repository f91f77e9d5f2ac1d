#pragma once

#include "support/errors.hpp"

namespace ouro {

/// Output could not be written. The simulation is not at fault, so a waveform would show nothing.
class WriteFailure : public RunFailure {
public:
    using RunFailure::RunFailure;
};

}  // namespace ouro
