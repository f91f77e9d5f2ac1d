/* Rank 7 does no more work than the others, but sleeps, and not between two polls. */
#include <unistd.h>

#include "planted.h"

static void read_sensors(void) {
    usleep((unsigned)part_of(80, 7));
}

int main(int argc, char** argv) {
    start(argc, argv);
    for (int step = 0; step < steps; ++step) {
        int has_message = 0;
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_message, MPI_STATUS_IGNORE);
        read_sensors();
        WORK(2 * usual);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
