/* For programs that check MPI against the standard, and print the same under any implementation. */
#pragma once

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int rank, size, checks, failures;

#define CHECK(claim) \
    (++checks, (claim) ? 0 : (++failures, printf("rank %d, line %d: not %s\n", rank, __LINE__, #claim)))
#define RUN(test) (test(), report(#test))

static void report(const char* name) {
    int counts[2] = {checks, failures}, totals[2];
    MPI_Reduce(counts, totals, 2, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("%s: %d checks, %d wrong\n", name, totals[0], totals[1]);
    checks = failures = 0;
    MPI_Barrier(MPI_COMM_WORLD);
}

static void start(int* argc, char*** argv) {
    MPI_Init(argc, argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
}
