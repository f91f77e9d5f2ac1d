/* Another rank is slow in each step, so all do the same work in the end. */
#include "planted.h"

static void diffuse(void) {
    WORK(2 * usual);
}

static void track_front(int step) {
    WORK(part_of(3 * usual, step)); /* planted */
}

int main(int argc, char** argv) {
    start(argc, argv);
    for (int step = 0; step < ranks; ++step) {
        diffuse();
        track_front(step);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
