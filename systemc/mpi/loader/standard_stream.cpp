#include "mpi/loader/standard_stream.hpp"

#include <unistd.h>

namespace ouro::mpi {

StandardStream::StandardStream(int number, int target, StandardStream* prompts)
    : target_(target), prompts_(prompts), file_(open(number)) {}

StandardStream::~StandardStream() {
    flush();
    if (file_ != nullptr) std::fclose(file_);
    if (reopened_ != nullptr) std::fclose(reopened_);
}

FILE* StandardStream::open(int number) {
    cookie_io_functions_t functions{};
    functions.read = [](void* cookie, char* bytes, std::size_t room) -> ssize_t {
        const auto& self = *static_cast<StandardStream*>(cookie);
        if (self.target_ == nothing) return 0;
        self.prompts_->flush();
        return ::read(self.target_, bytes, room);
    };
    functions.write = [](void* cookie, const char* bytes, std::size_t count) {
        static_cast<StandardStream*>(cookie)->write({bytes, count});
        return static_cast<ssize_t>(count);
    };
    functions.close = [](void* cookie) {
        static_cast<StandardStream*>(cookie)->file_ = nullptr;
        return 0;
    };
    FILE* file = fopencookie(this, number == STDIN_FILENO ? "r" : "w", functions);
    if (file == nullptr) throw std::bad_alloc();
    if (number != STDIN_FILENO) std::setvbuf(file, nullptr, _IONBF, 0);
    file->_fileno = number;  // For `fileno`.
    return file;
}

void StandardStream::write(std::string_view text) {
    constexpr std::size_t longest_line = 1 << 20;
    line_ += text;
    if (const auto end = text.rfind('\n'); end != std::string_view::npos) pass_on(line_.size() - text.size() + end + 1);
    if (line_.size() >= longest_line) pass_on(line_.size());
}

void StandardStream::pass_on(std::size_t bytes) {
    for (std::size_t done = 0; done < bytes;) {
        const ssize_t written = ::write(target_, line_.data() + done, bytes - done);
        if (written < 0 && errno != EINTR) break;
        done += std::max<ssize_t>(written, 0);
    }
    line_.erase(0, bytes);
}

void StandardStream::flush() {
    if (file_ != nullptr && prompts_ == nullptr) std::fflush(file_);
    pass_on(line_.size());
}

FILE* StandardStream::reopen(const char* path, const char* mode) {
    if (path == nullptr) return file_;
    flush();
    FILE* other = std::fopen(path, mode);
    if (other == nullptr) return nullptr;
    if (reopened_ != nullptr) std::fclose(reopened_);
    reopened_ = other;
    target_ = file_->_fileno = fileno(other);
    std::clearerr(file_);
    return file_;
}

}  // namespace ouro::mpi
