/* Long messages wait for rank 6, which unpacks before it receives. */
#include "planted.h"

static void produce(void) {
    WORK(2 * usual);
}

static void unpack(void) {
    WORK(part_of(4 * usual, 6)); /* planted */
}

int main(int argc, char** argv) {
    static char block[20000];
    start(argc, argv);
    for (int step = 0; step < steps; ++step) {
        produce();
        unpack();
        if (rank % 2 == 1) {
            MPI_Send(block, sizeof block, MPI_CHAR, rank - 1, 0, MPI_COMM_WORLD);
        } else {
            MPI_Recv(block, sizeof block, MPI_CHAR, rank + 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
    }
    return MPI_Finalize();
}
