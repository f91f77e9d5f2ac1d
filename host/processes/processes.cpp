#include "processes/processes.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include <boost/process.hpp>
#include <boost/process/extend.hpp>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "formats/values.hpp"
#include "support/errors.hpp"

namespace ouro {

namespace process = boost::process;

std::filesystem::path find_on_path(const std::string& name) {
    return process::search_path(name).string();
}

std::vector<std::string> split_command(const std::string& command) {
    wordexp_t split{};
    if (wordexp(command.c_str(), &split, WRDE_NOCMD) != 0) {
        throw BadInput(fmt::format("{} is not one plain command: close its quotes, and quote any of |&;<>(){{}}`",
                                   in_quotes(command)));
    }
    std::vector<std::string> words(split.we_wordv, split.we_wordv + split.we_wordc);
    wordfree(&split);
    if (words.empty()) throw BadInput("the command is empty");
    const std::string name = words.front();
    if (name.find('/') == std::string::npos) words.front() = find_on_path(name);
    if (access(words.front().c_str(), X_OK) != 0 || !std::filesystem::is_regular_file(words.front())) {
        throw BadInput(fmt::format("there is no program {}", in_quotes(name)));
    }
    return words;
}

pid_t start_process(const std::vector<std::string>& words, const std::filesystem::path& log) try {
    // An ignored SIGCHLD is inherited, and would discard the children's exit codes.
    std::signal(SIGCHLD, SIG_DFL);
    std::filesystem::remove(log);
    const auto end_with_this_process = [](auto& /*executor*/) { prctl(PR_SET_PDEATHSIG, SIGTERM); };
    process::child child(process::exe = words.front(), process::args = std::vector(words.begin() + 1, words.end()),
                         (process::std_in < process::null), (process::std_out & process::std_err) > log.string(),
                         process::extend::on_exec_setup = end_with_this_process);
    child.detach();
    return child.id();
} catch (const std::system_error& error) {
    throw RunFailure(
        fmt::format("cannot start {}, to print into {}: {}", words.front(), log.string(), error.code().message()));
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
