/* A serial set-up, and then an uneven solver. Given an argument, it marks the solver as the phase to diagnose. */
#include "planted.h"

static void set_up(void) {
    WORK(rank == 0 ? 500 * usual : 0);
}

static void solve(void) {
    WORK(rank == 3 ? 25 * usual : 5 * usual);
}

int main(int argc, char** argv) {
    start(argc, argv);
    MPI_Pcontrol(argc == 1);
    set_up();
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Pcontrol(1);
    solve();
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
