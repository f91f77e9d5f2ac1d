/* Three ranks. With free computing at 1,000 MHz, each wait lasts as long as a sleep says. */
#include <time.h>

#include "planted.h"

/* All ranks go on at the same cycle, plus their own delay. */
static void meet(long delay_0, long delay_1, long delay_2) {
    static long next;
    next += 100000;
    const long delays[] = {delay_0, delay_1, delay_2};
    const struct timespec pause = {0, next + delays[rank] - (long)(MPI_Wtime() * 1e9 + 0.5)};
    nanosleep(&pause, NULL);
}

int main(int argc, char** argv) {
    int value = 0, values[2];
    MPI_Request requests[2];
    start(argc, argv);

    meet(0, 1000, 0);
    if (rank == 0) MPI_Recv(&value, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);

    meet(0, 1500, 2000);
    if (rank == 0) {
        MPI_Irecv(&values[0], 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &requests[0]);
        MPI_Irecv(&values[1], 1, MPI_INT, 2, 0, MPI_COMM_WORLD, &requests[1]);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    } else {
        MPI_Send(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    }

    meet(3000, 0, 0);
    if (rank == 1) MPI_Ssend(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    if (rank == 2) MPI_Send(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    for (int from = 1; rank == 0 && from < 3; ++from) {
        MPI_Recv(&value, 1, MPI_INT, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }

    meet(0, 1000, 2500);
    MPI_Barrier(MPI_COMM_WORLD);
    meet(2500, 0, 0);
    MPI_Allreduce(&value, values, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    meet(0, 6000, 7000);
    MPI_Bcast(&value, 1, MPI_INT, 1, MPI_COMM_WORLD);
    meet(0, 7000, 15000);
    MPI_Reduce(&value, values, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    meet(9000, 0, 9000);
    MPI_Scan(&value, values, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    meet(0, 0, 5000);
    return MPI_Finalize();
}
