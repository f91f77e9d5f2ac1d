// Each rank changes state that a process has one of, lets the others run, and finds it as it left it.
// Its arguments are: -ab first -c 7 second
#include <unistd.h>

#include <cerrno>
#include <cfenv>
#include <iostream>
#include <stdexcept>
#include <string>

#include "check.h"

namespace {

int global = 5;
thread_local int per_thread = 6;

void let_others_run() {
    MPI_Barrier(MPI_COMM_WORLD);
}

struct Farewell {
    ~Farewell() {
        if (rank == 0) std::cout << "static destructor sees " << global << '\n';
    }
} farewell;

}  // namespace

template <typename Number>
Number& template_static() {
    static Number number = 7;
    return number;
}

static void variables_are_private() {
    global += rank;
    per_thread += rank;
    template_static<int>() += rank;
    let_others_run();
    CHECK(global == 5 + rank && per_thread == 6 + rank && template_static<int>() == 7 + rank);
}

static void random_numbers_and_tokens_are_private() {
    std::string text = "a " + std::to_string(rank);
    srand(rank + 1);
    srand48(rank);
    const int first = rand();
    const double fraction = drand48();
    if (rank == 0) printf("seed 1 gives %d, seed 0 gives %f\n", first, fraction);
    srand(rank + 1);
    srand48(rank);
    strtok(text.data(), " ");
    let_others_run();
    CHECK(rand() == first && drand48() == fraction && atoi(strtok(nullptr, " ")) == rank);
}

static void a_state_of_ones_own_seeds_random() {
    alignas(int) static char state[64];
    char* usual = initstate(7, state, sizeof state);
    let_others_run();
    const long number = random();
    if (rank == 0) printf("state 7 gives %ld\n", number);
    CHECK(setstate(usual) == state);
}

static void modes_are_private() {
    const int rounding = rank % 2 == 0 ? FE_UPWARD : FE_DOWNWARD;
    std::fesetround(rounding);
    const auto precision = std::cout.precision(rank + 1);
    let_others_run();
    CHECK(std::fegetround() == rounding && std::cout.precision(precision) == rank + 1);
    std::fesetround(FE_TONEAREST);
    std::feclearexcept(FE_ALL_EXCEPT);
    if (rank == 0) std::feraiseexcept(FE_DIVBYZERO);
    let_others_run();
    CHECK((std::fetestexcept(FE_DIVBYZERO) != 0) == (rank == 0));
#ifdef OURO_MPI  // Another MPI makes system calls of its own.
    errno = 100 + rank;
    let_others_run();
    failures += errno != 100 + rank;
#endif
}

static void exception_in_hand_is_private() {
    try {
        try {
            throw std::runtime_error(std::to_string(rank));
        } catch (...) {
            let_others_run();
            throw;
        }
    } catch (const std::exception& error) {
        CHECK(atoi(error.what()) == rank);
    }
}

int main(int argc, char** argv) {
    start(&argc, &argv);
    std::ios::sync_with_stdio(true);
    std::string seen;
    for (int letter = 0; (letter = getopt(argc, argv, "abc:")) != -1; let_others_run()) {
        seen += letter == 'c' ? optarg : std::string(1, static_cast<char>(letter));
    }
    CHECK(seen + argv[optind] + argv[optind + 1] == "ab7firstsecond");
    report("options_are_private");
    RUN(variables_are_private);
    RUN(random_numbers_and_tokens_are_private);
    RUN(a_state_of_ones_own_seeds_random);
    RUN(modes_are_private);
    RUN(exception_in_hand_is_private);
    MPI_Finalize();
    // Not a return: it must end this rank alone.
    exit(0);
}
