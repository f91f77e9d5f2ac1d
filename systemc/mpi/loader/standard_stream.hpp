#pragma once

#include <cstdio>
#include <ext/stdio_sync_filebuf.h>
#include <string>

namespace ouro::mpi {

/// A rank's own stdin, stdout or stderr. Output leaves in whole lines, so those of two ranks never mix.
class StandardStream {
public:
    static constexpr int nothing = -1;

    /// Stands for descriptor `number`, and reads or writes `target`. `prompts` is flushed before each read.
    StandardStream(int number, int target, StandardStream* prompts = nullptr);
    StandardStream(const StandardStream&) = delete;
    StandardStream& operator=(const StandardStream&) = delete;
    ~StandardStream();

    /// Null once the program has closed it.
    [[nodiscard]] FILE* file() const { return file_; }
    [[nodiscard]] std::streambuf* buffer() { return &buffer_; }
    /// Also an unfinished line.
    void flush();
    /// As `freopen` does.
    FILE* reopen(const char* path, const char* mode);

private:
    FILE* open(int number);
    void write(std::string_view text);
    void pass_on(std::size_t bytes);

    int target_;
    StandardStream* prompts_;
    std::string line_;
    FILE* reopened_ = nullptr;
    FILE* file_;
    __gnu_cxx::stdio_sync_filebuf<char> buffer_{file_};
};

}  // namespace ouro::mpi
