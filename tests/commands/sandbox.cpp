#include "commands/sandbox.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

namespace ouro::test {
namespace {

std::string contents(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

}  // namespace

Sandbox::Sandbox() {
    auto name = (std::filesystem::temp_directory_path() / "ouro-test-XXXXXX").string();
    BOOST_REQUIRE(mkdtemp(name.data()) != nullptr);
    root_ = name;
    std::filesystem::create_directory(path(""));
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
}

std::filesystem::path Sandbox::write(std::string_view name, std::string_view text) const {
    std::ofstream(path(name), std::ios::binary) << text;
    return path(name);
}

std::string Sandbox::read(std::string_view name) const {
    BOOST_REQUIRE_MESSAGE(exists(path(name)), name << " was not written");
    return contents(path(name));
}

Outcome Sandbox::shell(const std::string& line) const {
    const auto script = "PATH=\"$1:$PATH\"; cd \"$2\" || exit 99; exec </dev/null >../out 2>../err; " + line;
    const pid_t child = fork();
    BOOST_REQUIRE(child >= 0);
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", script.c_str(), "sh", OURO_PROGRAMS, path("").c_str(), nullptr);
        _exit(127);
    }
    int status = 0;
    rusage usage{};
    wait4(child, &status, 0, &usage);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contents(root_ / "out"),
            contents(root_ / "err"), usage.ru_maxrss};
}

Json Sandbox::json(const std::string& line) const {
    const auto outcome = shell(line + " --json -");
    BOOST_REQUIRE_MESSAGE(outcome.exit_code == 0, line << " exited with " << outcome.exit_code << ": " << outcome.err);
    return Json::parse(outcome.out);
}

void Sandbox::check_refused(const std::string& line, std::string_view cause) const {
    const auto before = snapshot();
    const auto outcome = shell(line);
    BOOST_TEST_CONTEXT(line << " said: " << outcome.err) {
        BOOST_TEST(outcome.exit_code == 2);
        BOOST_TEST(outcome.out.empty());
        BOOST_TEST(outcome.err.starts_with("ouro: "));
        BOOST_TEST(outcome.err.find('\n') + 1 == outcome.err.size());
        BOOST_TEST(outcome.err.find(cause) != std::string::npos, "it should say: " << cause);
        BOOST_TEST(snapshot() == before);
    }
}

std::string Sandbox::snapshot() const {
    std::set<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path(""))) {
        files.insert(entry.path().string() + ": " + (entry.is_regular_file() ? contents(entry.path()) : ""));
    }
    std::string all;
    for (const auto& file : files) all += file + '\n';
    return all;
}

}  // namespace ouro::test
