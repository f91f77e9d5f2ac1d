#pragma once

#include <vector>

namespace ouro::mpi {

/// While it lives, a rank that crashes is named, what ranks have printed is flushed, and the process exits with 1.
class CrashHandler {
public:
    CrashHandler();
    CrashHandler(const CrashHandler&) = delete;
    CrashHandler& operator=(const CrashHandler&) = delete;
    ~CrashHandler();

private:
    std::vector<char> stack_;  ///< The rank's own may be the one that has overflowed.
};

}  // namespace ouro::mpi
