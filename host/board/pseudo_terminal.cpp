#include "board/pseudo_terminal.hpp"

#include <fcntl.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>

#include "support/errors.hpp"

namespace ouro {
namespace {

std::filesystem::path unlocked_device(int far_end) {
    if (far_end < 0 || ::grantpt(far_end) != 0 || ::unlockpt(far_end) != 0) {
        throw RunFailure(std::string("cannot make a pseudo-terminal: ") + std::strerror(errno));
    }
    return ::ptsname(far_end);
}

}  // namespace

PseudoTerminal::PseudoTerminal()
    : far_end_(::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)),
      device_(unlocked_device(far_end_.get())),
      kept_open_(::open(device_.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC)) {}

void PseudoTerminal::exchange(std::deque<std::uint8_t>& incoming, std::deque<std::uint8_t>& outgoing) const {
    std::array<std::uint8_t, 256> bytes{};
    const auto count = ::read(far_end_.get(), bytes.data(), bytes.size());
    if (count > 0) incoming.insert(incoming.end(), bytes.begin(), bytes.begin() + count);
    while (!outgoing.empty() && ::write(far_end_.get(), &outgoing.front(), 1) == 1) outgoing.pop_front();
}

}  // namespace ouro
