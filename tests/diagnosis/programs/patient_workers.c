/* Workers wait for a slow master: the odd ones probe and then prepare, the even ones sleep between tests. */
#include <unistd.h>

#include "planted.h"

static void plan(void) {
    WORK(part_of(8 * usual, 0)); /* planted */
}

static void prepare(void) {
    WORK(4 * usual);
}

int main(int argc, char** argv) {
    start(argc, argv);
    for (int step = 0; step < steps; ++step) {
        int task = step;
        int done = 0;
        MPI_Iprobe(MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, &done, MPI_STATUS_IGNORE); /* Work follows, so it is no wait. */
        plan();
        WORK(usual / 10);
        if (rank == 0) {
            for (int worker = 1; worker < ranks; ++worker) MPI_Send(&task, 1, MPI_INT, worker, 0, MPI_COMM_WORLD);
        } else if (rank % 2 == 1) {
            MPI_Probe(0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        } else {
            MPI_Request request;
            MPI_Irecv(&task, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
            while (MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done) usleep(1);
        }
        prepare();
        if (rank % 2 == 1) MPI_Recv(&task, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
