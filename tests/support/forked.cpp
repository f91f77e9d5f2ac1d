#include "support/forked.hpp"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/test/results_collector.hpp>
#include <boost/test/unit_test.hpp>
#include <csignal>
#include <fstream>
#include <iostream>
#include <iterator>

namespace ouro::test {
namespace {

auto failed_checks() {
    namespace unit = boost::unit_test;
    return unit::results_collector.results(unit::framework::current_test_case_id()).p_assertions_failed.get();
}

[[noreturn]] void run_child(const std::function<std::string()>& body, const std::string& reply_path) {
    // Boost.Test's handlers would carry on with the remaining tests in this process.
    for (const int signal : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) std::signal(signal, SIG_DFL);
    const auto failed_before = failed_checks();
    try {
        std::ofstream(reply_path) << body();
    } catch (const std::exception& error) {
        BOOST_ERROR("uncaught exception: " << error.what());
    } catch (...) {
        BOOST_ERROR("the test was aborted");
    }
    std::cout.flush();
    _exit(failed_checks() == failed_before ? 0 : 1);
}

}  // namespace

std::string forked_text(const std::function<std::string()>& body) {
    const int reply = memfd_create("reply", 0);
    const std::string reply_path = "/proc/self/fd/" + std::to_string(reply);
    std::cout.flush();
    const pid_t child = fork();
    BOOST_REQUIRE(child >= 0);
    if (child == 0) run_child(body, reply_path);

    int status = 0;
    waitpid(child, &status, 0);
    std::ifstream text(reply_path);
    close(reply);
    BOOST_REQUIRE_MESSAGE(status == 0, "the forked simulation failed, with wait status " << status);
    return {std::istreambuf_iterator<char>(text), {}};
}

void forked(const std::function<void()>& body) {
    forked_text([&] {
        body();
        return std::string();
    });
}

}  // namespace ouro::test
