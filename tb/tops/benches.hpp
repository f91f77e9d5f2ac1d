#pragma once

#include <string>

#include "tops/rig.hpp"

// Each throws RunFailure, or says what it has shown.

namespace ouro::tb {

/// Random streams through ouro_torus: of any length, paused, interleaved, faulty, and cut short by resets.
std::string check_streams(Rig& rig, int episodes);
/// The latency and the rate that the manual gives for ouro_torus. It needs one clock.
std::string time_streams(Rig& rig);

/// Random streams and flits through one endpoint, whose router the bench plays; and the endpoint's timers.
std::string check_lone_endpoint(Rig& rig, int episodes);

/// Random transactions through ouro_axi_torus, with overload, a deaf manager, and resets.
std::string check_transactions(Rig& rig, int episodes);
/// The latency and the rates that the manual gives for ouro_axi_torus. It needs one clock.
std::string time_transactions(Rig& rig);

}  // namespace ouro::tb
