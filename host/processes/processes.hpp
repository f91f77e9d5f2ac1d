#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace ouro {

/// Empty if no folder of PATH has such a program.
std::filesystem::path find_on_path(const std::string& name);

/// A command as a shell would split it, quotes and variables included, with its program's path as the first word.
/// Throws BadInput unless that exists.
std::vector<std::string> split_command(const std::string& command);

/// Starts a program, with no shell between. It reads nothing, prints into `log`, and is ended if this process is.
/// Throws RunFailure.
pid_t start_process(const std::vector<std::string>& words, const std::filesystem::path& log);

struct EndedProcess {
    pid_t id;
    std::string failure;  ///< "exit code 1"; empty if all went well.
};

/// Waits for any child of this process.
EndedProcess wait_for_process();

/// Those that this process may use.
int usable_cores();

}  // namespace ouro
