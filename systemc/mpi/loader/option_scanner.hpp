#pragma once

#include <vector>

#include "mpi/program/rank_interface.h"

namespace ouro::mpi {

/// A rank's `getopt`. The C library hides where it is in a scan, so a rank that finds it used by another repeats its
/// own scan up to where it was.
class OptionScanner {
public:
    int next(const ouro_getopt_call& call);

private:
    std::vector<char*> unscanned_;  ///< The arguments before the scan permuted them.
    std::vector<int> starts_;       ///< `optind` at each call so far.
    int next_ = 0;                  ///< `optind` after the last.
};

}  // namespace ouro::mpi
