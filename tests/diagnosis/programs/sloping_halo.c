/* Work grows with the rank. Only neighbours exchange, so the delay spreads as a wave. */
#include "planted.h"

static void sweep_rows(void) {
    WORK(fixed ? usual * (ranks + 1) / 4 : usual * (rank + 1) / 2); /* planted */
}

static void smooth(void) {
    WORK(usual);
}

int main(int argc, char** argv) {
    static double out[2][64], in[2][64];
    start(argc, argv);
    for (int step = 0; step < steps; ++step) {
        MPI_Request requests[4];
        sweep_rows();
        for (int side = 0; side < 2; ++side) {
            const int neighbour = (rank + ranks + 2 * side - 1) % ranks;
            MPI_Irecv(in[side], 64, MPI_DOUBLE, neighbour, 0, MPI_COMM_WORLD, &requests[side]);
            MPI_Isend(out[side], 64, MPI_DOUBLE, neighbour, 0, MPI_COMM_WORLD, &requests[2 + side]);
        }
        MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
        smooth();
    }
    return MPI_Finalize();
}
