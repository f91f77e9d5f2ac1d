// Stands in front of the system's assembler, and makes the code count its instructions once the compiler is done
// optimizing it. Other code passes unchanged, so that a program which holds any is timed by its CPU clock.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <sstream>
#include <vector>

#include "mpi/assembler/counting.hpp"

namespace {

bool is_from_compiler_for_x86_64(const std::vector<char*>& words, std::string_view assembly) {
    const bool is_x86_64 = std::ranges::any_of(words, [](std::string_view word) { return word == "--64"; });
    const auto holds = [&](std::string_view text) { return assembly.find(text) != std::string_view::npos; };
    return is_x86_64 && holds("\t.file\t\"") && holds(".note.GNU-stack") && !holds("\nouro_countdown:");
}

bool make_standard_input(std::string_view text) {
    const int file = memfd_create("assembly", 0);
    return pwrite(file, text.data(), text.size(), 0) == std::ssize(text) && dup2(file, STDIN_FILENO) >= 0;
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<char*> words(argv, argv + argc);
    // The compiler's driver ends the command with "-o FILE", and then names the input unless that is a pipe.
    const auto is_output_option = [&](int from_end) {
        return argc > from_end && std::string_view(argv[argc - from_end]) == "-o";
    };
    const bool is_piped = is_output_option(2) || (is_output_option(3) && std::string_view(words.back()) == "-");
    if (is_piped || is_output_option(3)) {
        std::ostringstream read;
        read << (is_piped ? std::cin.rdbuf() : std::ifstream(words.back()).rdbuf());
        const std::string assembly = std::move(read).str();
        const bool counts = is_from_compiler_for_x86_64(words, assembly);
        if (counts && is_output_option(3)) words.pop_back();
        if ((counts || is_piped) && !make_standard_input(counts ? ouro::mpi::with_counting(assembly) : assembly)) {
            std::perror("ouro: cannot pass the assembly on");
            return 1;
        }
    }
    std::string name = "as";
    words.front() = name.data();
    words.push_back(nullptr);
    execvp(name.c_str(), words.data());
    std::perror("ouro: cannot start the assembler, as");
    return 1;
}
