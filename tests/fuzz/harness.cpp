#include "harness.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

namespace ouro {
namespace {

auto& fuzzers() {
    static std::vector<void (*)(std::string_view)> all;
    return all;
}

}  // namespace

Fuzzer::Fuzzer(void (*fuzz)(std::string_view)) {
    fuzzers().push_back(fuzz);
}

// The real one asks the verilated RTL for its flit width.
std::uint64_t unicast_flits(std::size_t bytes) {
    return 1 + (bytes + 3) / 4;
}

std::filesystem::path file_holding(std::string_view text) {
    static const int descriptor = memfd_create("input", 0);
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, text.data(), text.size(), 0) != std::ssize(text)) {
        std::abort();
    }
    return "/dev/fd/" + std::to_string(descriptor);
}

void check_message(const std::exception& error) {
    constexpr std::size_t longest = 400;
    const std::string_view message = error.what();
    const auto is_control = [](unsigned char letter) { return std::iscntrl(letter) != 0; };
    if (!message.empty() && message.size() <= longest && std::ranges::none_of(message, is_control)) return;
    std::cerr << "Not one short line: " << message << '\n';
    std::abort();
}

}  // namespace ouro

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    // libFuzzer limits only wall time. It stops in good order on SIGUSR1, so the limit of CPU time raises that.
    std::signal(SIGXCPU, [](int /*signal*/) { std::raise(SIGUSR1); });
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    for (const auto fuzz : ouro::fuzzers()) fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
