/* Behind the fault on rank 1 hides a lesser one on rank 4, which limits what fixing the first gains. */
#include "planted.h"

static void search(void) {
    WORK(part_of(6 * usual, 1)); /* planted */
}

static void log_progress(void) {
    WORK(rank == 4 ? 3 * usual : 0);
}

int main(int argc, char** argv) {
    start(argc, argv);
    for (int step = 0; step < steps; ++step) {
        search();
        log_progress();
        MPI_Barrier(MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
