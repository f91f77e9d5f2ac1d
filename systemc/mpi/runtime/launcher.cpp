#include "mpi/runtime/launcher.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <map>

#include "mpi/binary/program_file.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ouro::mpi {
namespace {

bool are_one_file(int descriptor, int other) {
    struct stat first {};
    struct stat second {};
    return fstat(descriptor, &first) == 0 && fstat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool is_being_debugged() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (word == "TracerPid:") return status >> word && word != "0";
    }
    return false;
}

std::vector<std::string> environment_for(const ProgramFile& program, const std::filesystem::path& prefix) {
    std::map<std::string, std::string> values;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        values.emplace(text.substr(0, text.find('=')), text.substr(text.find('=') + 1));
    }
    const auto join = [](const std::string& first, const std::string& second) {
        return first.empty() || second.empty() ? first + second : first + ':' + second;
    };
    values["LD_LIBRARY_PATH"] = join(prefix / "lib/ouro/mpich", values["LD_LIBRARY_PATH"]);
    // Only where it must be: it would come before a profiler's MPI_ functions, and a sanitizer's library.
    if (!program.asks_for_mpich) {
        values["LD_PRELOAD"] = join(values["LD_PRELOAD"], "libmpich.so.12");
        values["ASAN_OPTIONS"] = join("verify_asan_link_order=0", values["ASAN_OPTIONS"]);
    }
    values.try_emplace("OMP_NUM_THREADS", "1");  // A rank has one core.
    values.erase(socket_variable);
    std::vector<std::string> environment;
    environment.reserve(values.size());
    for (const auto& [name, value] : values) environment.push_back(fmt::format("{}={}", name, value));
    return environment;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

/// Returns the limit as it was.
rlimit raise_limit(decltype(RLIMIT_NOFILE) resource, rlim_t needed, int ranks, std::string_view what, char option) {
    rlimit limit{};
    getrlimit(resource, &limit);
    if (limit.rlim_max < needed) {
        throw BadInput(fmt::format("a run of {} needs {} {}, and the limit is {}; raise it with ulimit -{}",
                                   counted(ranks, "rank"), with_commas(needed), what, with_commas(limit.rlim_max),
                                   option));
    }
    const rlimit raised{limit.rlim_max, limit.rlim_max};
    setrlimit(resource, &raised);
    return limit;
}

[[noreturn]] void refuse_to_start(int rank) {
    const bool is_limit = errno == EAGAIN || errno == EMFILE || errno == ENFILE;
    const std::string_view limit =
        errno == EAGAIN ? "processes (ulimit -u, or the container's)" : "open files (ulimit -n)";
    throw BadInput(fmt::format("cannot start rank {}: {}", rank,
                               is_limit ? fmt::format("the limit on {} is reached", limit) : std::strerror(errno)));
}

/// The simulator's end, which never blocks, and the rank's.
std::pair<Descriptor, Descriptor> make_pipe(int rank) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) refuse_to_start(rank);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace

Launcher::Launcher(const MpiOptions& options)
    : options_(options),
      has_one_sink_(are_one_file(STDOUT_FILENO, STDERR_FILENO)),
      environment_(environment_for(ProgramFile(options.program), options.prefix)),
      no_input_(open("/dev/null", O_RDONLY | O_CLOEXEC)) {
    raise_limits();
    std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, no child would leave its exit code.
    // The debugger's rank comes first, so that the others are children of the simulator.
    processes_.resize(options.placement.ranks());
    const int first = options.debug_rank.value_or(0);
    for (int place = 0; place < std::ssize(processes_); ++place) start((first + place) % options.placement.ranks());
    process(0).reads_terminal = isatty(STDIN_FILENO) != 0;
}

Launcher::~Launcher() {
    for (const auto& process : processes_) process->kill();
    for (const auto& process : processes_) process->pass_all_output();
}

std::optional<std::string> Launcher::output_error() const {
    if (out_.error == 0) return std::nullopt;
    return fmt::format("cannot write the program's output: {}", std::strerror(out_.error));
}

void Launcher::raise_limits() {
    constexpr rlim_t own_files = 32;
    const int ranks = options_.placement.ranks();
    files_of_rank_ = raise_limit(RLIMIT_NOFILE, rlim_t{3} * ranks + own_files, ranks, "open files", 'n');
    raise_limit(RLIMIT_NPROC, ranks + 1, ranks, "processes", 'u');
    getrlimit(RLIMIT_STACK, &stack_of_rank_);
    stack_of_rank_.rlim_cur = static_cast<rlim_t>(options_.stack_mib) << 20;
    if (stack_of_rank_.rlim_cur > stack_of_rank_.rlim_max) {
        throw BadInput(
            fmt::format("a stack of {} MiB is over the limit of {} KiB; lower --stack-mib, or raise ulimit -s",
                        options_.stack_mib, with_commas(stack_of_rank_.rlim_max >> 10)));
    }
}

void Launcher::start(int rank) {
    std::array<int, 2> sockets{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets.data()) != 0) refuse_to_start(rank);
    Descriptor socket(sockets[0]);
    Ends ends{Descriptor(sockets[1])};
    Descriptor out;
    Descriptor errors;
    std::tie(out, ends.out) = make_pipe(rank);
    if (!has_one_sink_) std::tie(errors, ends.errors) = make_pipe(rank);

    const bool is_debugged = options_.debug_rank == rank && is_being_debugged();
    if (is_debugged) hand_this_process_to(rank, ends);
    processes_[rank] =
        std::make_unique<RankProcess>(is_debugged ? 0 : start_child(rank, ends), std::move(socket),
                                      LineRelay(std::move(out), out_), LineRelay(std::move(errors), errors_));
}

std::vector<std::string> Launcher::environment_with(int socket) const {
    std::vector<std::string> environment = environment_;
    environment.push_back(fmt::format("{}={}", socket_variable, socket));
    return environment;
}

void Launcher::become(int rank, const Ends& ends, char* const* arguments, char* const* environment) const {
    if (rank > 0) dup2(no_input_.get(), STDIN_FILENO);
    dup2(ends.out.get(), STDOUT_FILENO);
    dup2((has_one_sink_ ? ends.out : ends.errors).get(), STDERR_FILENO);
    fcntl(ends.socket.get(), F_SETFD, 0);
    setrlimit(RLIMIT_NOFILE, &files_of_rank_);
    setrlimit(RLIMIT_STACK, &stack_of_rank_);
    // What a program does may depend on its addresses, as in a hash table of pointers.
    personality(ADDR_NO_RANDOMIZE);
    execve(options_.program.c_str(), arguments, environment);
}

pid_t Launcher::start_child(int rank, const Ends& ends) {
    const std::vector<std::string> environment = environment_with(ends.socket.get());
    const std::vector<char*> variables = pointers_to(environment);
    const std::vector<char*> arguments = pointers_to(options_.arguments);
    const pid_t simulator = getpid();
    volatile int failure = 0;
    // NOLINTBEGIN(clang-analyzer-*): posix_spawn cannot tie a child's life to its parent's, and these are bare system
    // calls
    const pid_t child = vfork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() == simulator) become(rank, ends, arguments.data(), variables.data());
        failure = errno;
        _exit(1);
    }
    // NOLINTEND(clang-analyzer-*)
    if (child < 0) refuse_to_start(rank);
    if (failure == 0) return child;
    waitpid(child, nullptr, 0);
    throw BadInput(fmt::format("{} cannot be run: {}", options_.program.string(), std::strerror(failure)));
}

void Launcher::hand_this_process_to(int rank, const Ends& ends) {
    const pid_t simulator = fork();
    if (simulator < 0) refuse_to_start(rank);
    if (simulator == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        std::signal(SIGINT, SIG_IGN);  // Ctrl-C is meant for the debugger.
        return;
    }
    const std::vector<std::string> environment = environment_with(ends.socket.get());
    become(rank, ends, pointers_to(options_.arguments).data(), pointers_to(environment).data());
    _exit(1);
}

}  // namespace ouro::mpi
