#include "sweep/processes.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "formats/values.hpp"
#include "support/errors.hpp"

namespace ouro {
namespace {

bool is_program(const std::filesystem::path& file) {
    return access(file.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(file);
}

bool can_be_started(const std::string& name) {
    if (name.find('/') != std::string::npos) return is_program(name);
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (is_program(std::filesystem::path(folder) / name)) return true;
    }
    return false;
}

}  // namespace

std::vector<std::string> split_command(const std::string& command) {
    wordexp_t split{};
    if (wordexp(command.c_str(), &split, WRDE_NOCMD) != 0) {
        throw BadInput(fmt::format("{} is not one plain command: close its quotes, and quote any of |&;<>(){{}}`",
                                   in_quotes(command)));
    }
    std::vector<std::string> words(split.we_wordv, split.we_wordv + split.we_wordc);
    wordfree(&split);
    if (words.empty()) throw BadInput("the command is empty");
    if (!can_be_started(words.front())) throw BadInput(fmt::format("there is no program {}", in_quotes(words.front())));
    return words;
}

pid_t start_process(std::vector<std::string> words, const std::filesystem::path& log) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
    const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output < 0) throw RunFailure(fmt::format("cannot write {}: {}", log.string(), std::strerror(errno)));
    // An ignored SIGCHLD is inherited, and would discard the children's exit codes.
    std::signal(SIGCHLD, SIG_DFL);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        if (getppid() == parent) execvp(arguments.front(), arguments.data());
        perror(arguments.front());
        _exit(127);
    }
    const int error = errno;
    close(output);
    if (child < 0) throw RunFailure(fmt::format("cannot start a run: {}; try a lower -j", std::strerror(error)));
    return child;
}

EndedProcess wait_for_process() {
    int status = 0;
    const pid_t id = wait(&status);
    if (id < 0) throw RunFailure(fmt::format("cannot wait for a run: {}", std::strerror(errno)));
    if (WIFSIGNALED(status)) return {id, fmt::format("signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)))};
    return {id, WEXITSTATUS(status) == 0 ? "" : fmt::format("exit code {}", WEXITSTATUS(status))};
}

int usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

}  // namespace ouro
