/* Each step is shorter than the distance between two samples, and two functions share a helper. */
#include "planted.h"

static inline void iterate(long turns) {
    WORK(turns);
}

static void advance(void) {
    iterate(200);
}

static void collide(void) {
    iterate(part_of(400, 3)); /* planted */
}

int main(int argc, char** argv) {
    start(argc, argv);
    for (int step = 0; step < 30 * steps; ++step) {
        advance();
        collide();
        MPI_Barrier(MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
