#pragma once

#include <fstream>

#include "formats/output_file.hpp"

namespace ouro {

/// Holds output that grows with a run until the run has gone well. It is a temporary file without a name, so it
/// leaves nothing behind however the program ends.
class Spool {
public:
    /// Throws BadInput if there is no place for temporary files.
    Spool();

    [[nodiscard]] std::ostream& stream() { return file_; }
    /// Throws RunFailure.
    void copy_to(const OutputFile& output);

private:
    std::fstream file_;
};

}  // namespace ouro
