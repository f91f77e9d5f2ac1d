#pragma once

#include <filesystem>

namespace ouro::mpi {

/// What `ouro mpirun` is to start: an MPI program, or a script or an interpreter that leads to one.
struct ProgramFile {
    /// Throws BadInput, with what to do, for a file that cannot run here.
    explicit ProgramFile(std::filesystem::path file);

    std::filesystem::path path;
    /// It names MPICH's library itself, so LD_LIBRARY_PATH is enough to put Ouro's ahead of MPICH's and of the C
    /// library.
    bool asks_for_mpich = false;
};

}  // namespace ouro::mpi
