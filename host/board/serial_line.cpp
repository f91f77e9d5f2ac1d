#include "board/serial_line.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/file.h>
#include <termios.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "support/errors.hpp"

namespace ouro {

SerialLine::SerialLine(const std::filesystem::path& device)
    : name_(device), port_(::open(device.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
    if (port_.get() < 0) {
        const char* advice = errno == EACCES ? " (on Debian, join the group dialout)" : "";
        throw BadInput(fmt::format("cannot open {}: {}{}", name_, std::strerror(errno), advice));
    }
    termios settings{};
    if (::tcgetattr(port_.get(), &settings) != 0) throw BadInput(name_ + " is not a serial port");
    if (::flock(port_.get(), LOCK_EX | LOCK_NB) != 0) throw BadInput(name_ + " is in use by another program");
    ::cfmakeraw(&settings);
    settings.c_cflag = CS8 | CLOCAL | CREAD;
    settings.c_iflag = 0;
    if (::cfsetspeed(&settings, B1000000) != 0 || ::tcsetattr(port_.get(), TCSANOW, &settings) != 0) {
        throw BadInput(name_ + " cannot run at 1,000,000 baud");
    }
    ::tcflush(port_.get(), TCIOFLUSH);
}

bool SerialLine::wait_for(short event, Clock::time_point deadline) const {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    pollfd wanted{port_.get(), event, 0};
    return left > 0 && ::poll(&wanted, 1, static_cast<int>(left)) != 0;
}

void SerialLine::write(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        if (!wait_for(POLLOUT, Clock::now() + patience)) throw RunFailure(name_ + " takes no more bytes");
        const auto written = ::write(port_.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EAGAIN) throw RunFailure(name_ + " has gone away");
        bytes = bytes.subspan(std::max<ssize_t>(written, 0));
    }
}

std::optional<std::uint8_t> SerialLine::read(Clock::time_point deadline) {
    constexpr std::size_t most_at_once = 4096;
    while (next_ == unread_.size()) {
        if (!wait_for(POLLIN, deadline)) return std::nullopt;
        unread_.resize(most_at_once);
        const auto count = ::read(port_.get(), unread_.data(), unread_.size());
        if (count == 0 || (count < 0 && errno != EAGAIN)) throw RunFailure(name_ + " has gone away");
        unread_.resize(std::max<ssize_t>(count, 0));
        next_ = 0;
    }
    return unread_[next_++];
}

}  // namespace ouro
