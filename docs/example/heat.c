/* Heat along a ring-shaped rod, a stretch for each rank. After each step, rank 0 checks the whole rod. */
#include <mpi.h>
#include <stdio.h>

enum { cells = 500, steps = 10, most_ranks = 64 };

static double rod[cells + 2], whole[most_ranks * cells];

static void exchange_ends(int rank, int ranks) {
    const int left = (rank + ranks - 1) % ranks, right = (rank + 1) % ranks;
    MPI_Sendrecv(&rod[1], 1, MPI_DOUBLE, left, 0, &rod[cells + 1], 1, MPI_DOUBLE, right, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    MPI_Sendrecv(&rod[cells], 1, MPI_DOUBLE, right, 1, &rod[0], 1, MPI_DOUBLE, left, 1, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
}

static void spread(void) {
    double before = rod[0];
    for (int i = 1; i <= cells; ++i) {
        const double old = rod[i];
        rod[i] = (before + 2 * old + rod[i + 1]) / 4;
        before = old;
    }
}

__attribute__((noinline)) static double hottest(const double* values, int count) {
    double most = 0;
    for (int i = 0; i < count; ++i) most = values[i] > most ? values[i] : most;
    return most;
}

int main(int argc, char** argv) {
    int rank, ranks;
    double peak = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks > most_ranks) MPI_Abort(MPI_COMM_WORLD, 2);
    rod[cells] = 100 + rank;
    for (int step = 0; step < steps; ++step) {
        exchange_ends(rank, ranks);
        spread();
#ifdef SHARE_THE_SEARCH
        const double own = hottest(&rod[1], cells);
        MPI_Reduce(&own, &peak, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
#else
        MPI_Gather(&rod[1], cells, MPI_DOUBLE, whole, cells, MPI_DOUBLE, 0, MPI_COMM_WORLD);
        if (rank == 0) peak = hottest(whole, ranks * cells);
#endif
    }
    if (rank == 0) printf("The hottest cell has %.3f degrees\n", peak);
    return MPI_Finalize();
}
