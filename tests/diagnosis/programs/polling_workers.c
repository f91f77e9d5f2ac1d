/* Workers wait for a slow master: the odd ones in a probe, the even ones in a loop of tests. */
#include "planted.h"

static void plan(void) {
    WORK(part_of(4 * usual, 0)); /* planted */
}

static void execute(void) {
    WORK(2 * usual);
}

int main(int argc, char** argv) {
    start(argc, argv);
    for (int step = 0; step < steps; ++step) {
        int task = step;
        plan();
        if (rank == 0) {
            for (int worker = 1; worker < ranks; ++worker) MPI_Send(&task, 1, MPI_INT, worker, 0, MPI_COMM_WORLD);
        } else if (rank % 2 == 1) {
            MPI_Probe(0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            MPI_Recv(&task, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        } else {
            MPI_Request request;
            MPI_Irecv(&task, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
            for (int done = 0; !done;) MPI_Test(&request, &done, MPI_STATUS_IGNORE);
        }
        execute();
    }
    return MPI_Finalize();
}
