#pragma once

#include "diagnosis/diagnosis.hpp"
#include "diagnosis/profile.hpp"
#include "diagnosis/waiting.hpp"

namespace ouro::diagnosis {

/// Fills in a diagnosis's speed-ups and causes, once it has its waits. `finish` is the end of the run.
void find_causes(Diagnosis& diagnosis, const Moment& finish, const Profile& profile, const Waiting& waiting,
                 const mpi::Placement& placement);

}  // namespace ouro::diagnosis
