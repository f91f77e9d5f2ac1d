#include "processes/programs.hpp"

#include <fmt/format.h>

#include <fstream>
#include <set>

#include "formats/values.hpp"
#include "processes/processes.hpp"

namespace ouro {

std::filesystem::path own_program() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

std::vector<std::string> own_command_line() {
    std::vector<std::string> words;
    std::ifstream file("/proc/self/cmdline");
    for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
    return words;
}

std::filesystem::path installation_prefix() {
    return own_program().parent_path().parent_path();
}

std::filesystem::path find_mpi_program(const std::string& name) {
    if (name.find('/') != std::string::npos) return name;
    std::error_code ignored;
    const auto workloads = installation_prefix() / "lib/ouro/workloads";
    for (const auto& file : {workloads / name, std::filesystem::path(name), find_on_path(name)}) {
        if (is_regular_file(file, ignored)) return file;
    }
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(workloads, ignored)) {
        names.insert(entry.path().filename());
    }
    throw BadInput(
        fmt::format("{} is neither a program nor a bundled workload ({})", in_quotes(name), fmt::join(names, ", ")));
}

}  // namespace ouro
