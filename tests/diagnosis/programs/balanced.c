/* No fault: even work, a shift round the ring and a reduction, for as many steps as the argument says. */
#include <stdlib.h>

#include "planted.h"

static void predict(void) {
    WORK(usual / 4);
}

static void correct(void) {
    WORK(usual / 8);
}

int main(int argc, char** argv) {
    static double edge[16];
    start(argc, argv);
    for (int step = atoi(argv[1]); step > 0; --step) {
        predict();
        MPI_Sendrecv_replace(edge, 16, MPI_DOUBLE, (rank + 1) % ranks, 0, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD,
                             MPI_STATUS_IGNORE);
        correct();
        MPI_Allreduce(MPI_IN_PLACE, edge, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
