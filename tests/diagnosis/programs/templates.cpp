// The fault is in a function whose name looks like markup.
#include "planted.h"

struct script {};

template <typename Cell>
[[gnu::noinline]] void update(const Cell& /*cell*/) {
    WORK(part_of(steps * usual, 1));
}

int main(int argc, char** argv) {
    start(argc, argv);
    update(script());
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
