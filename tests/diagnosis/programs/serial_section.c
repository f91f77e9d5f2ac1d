/* Between two parallel halves, rank 0 works alone, once. */
#include "planted.h"

static void solve(void) {
    WORK(steps * usual);
}

static void reorder(void) {
    WORK(part_of(3 * steps * usual, 0)); /* planted */
}

int main(int argc, char** argv) {
    static int own, all[64];
    start(argc, argv);
    solve();
    MPI_Gather(&own, 1, MPI_INT, all, 1, MPI_INT, 0, MPI_COMM_WORLD);
    reorder();
    MPI_Scatter(all, 1, MPI_INT, &own, 1, MPI_INT, 0, MPI_COMM_WORLD);
    solve();
    return MPI_Finalize();
}
