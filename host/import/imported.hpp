#pragma once

#include <string>
#include <vector>

namespace ouro {

/// What came of another simulator's file.
struct Imported {
    std::string contents;            ///< "175 messages between 64 nodes".
    std::string run_options;         ///< For `ouro run`, up to the name of the file: "--trace".
    std::vector<std::string> notes;  ///< Each setting that has no equivalent, and what was taken instead.
};

}  // namespace ouro
