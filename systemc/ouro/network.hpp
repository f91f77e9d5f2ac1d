#pragma once

// A torus to attach SystemC cores to: ouro::TorusNetwork, and an ouro::Nic at each node. See docs/embedding.md.

#include "nic/torus_network.hpp"
#include "support/errors.hpp"
