/* Usage: time_collective world|split barrier|bcast|reduce|allreduce|allgather BYTES...
 * For each size, prints the nanoseconds from a common start to the last rank's end. An allgather's size is that of its
 * result, rounded up to a multiple of the ranks. `split` leaves out every third rank. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void run(const char* name, char* data, int bytes, MPI_Comm comm) {
    int size;
    MPI_Comm_size(comm, &size);
    if (strcmp(name, "barrier") == 0) MPI_Barrier(comm);
    if (strcmp(name, "bcast") == 0) MPI_Bcast(data, bytes, MPI_BYTE, 0, comm);
    if (strcmp(name, "reduce") == 0) MPI_Reduce(data, data + bytes, bytes / 4, MPI_FLOAT, MPI_SUM, 0, comm);
    if (strcmp(name, "allreduce") == 0) MPI_Allreduce(MPI_IN_PLACE, data, bytes / 4, MPI_FLOAT, MPI_SUM, comm);
    if (strcmp(name, "allgather") == 0)
        MPI_Allgather(MPI_IN_PLACE, 0, MPI_BYTE, data, (bytes + size - 1) / size, MPI_BYTE, comm);
}

int main(int argc, char** argv) {
    int rank, size;
    MPI_Comm comm = MPI_COMM_WORLD;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (strcmp(argv[1], "split") == 0) MPI_Comm_split(MPI_COMM_WORLD, rank % 3 == 2 ? MPI_UNDEFINED : 0, rank, &comm);
    for (int argument = 3; argument < argc && comm != MPI_COMM_NULL; ++argument) {
        const int bytes = atoi(argv[argument]);
        char* data = calloc(2 * bytes + size, 1);
        const struct timespec until_next_second = {0, 1000000000 - (long)(MPI_Wtime() * 1e9 + 0.5) % 1000000000};
        nanosleep(&until_next_second, NULL);
        const double start = MPI_Wtime();
        run(argv[2], data, bytes, comm);
        double taken = MPI_Wtime() - start;
        const struct timespec until_all_are_done = {0, 500000000};
        nanosleep(&until_all_are_done, NULL);
        MPI_Allreduce(MPI_IN_PLACE, &taken, 1, MPI_DOUBLE, MPI_MAX, comm);
        if (rank == 0) printf("%.0f\n", taken * 1e9);
        free(data);
    }
    return MPI_Finalize();
}
