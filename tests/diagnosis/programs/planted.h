/* What the programs with a planted fault share. Given the argument "fixed", each runs without its fault. */
#pragma once

#include <mpi.h>
#include <string.h>

enum { steps = 10, usual = 10000 };

static int rank, ranks, fixed;
static volatile unsigned sink;

/* A macro, so that the work is done at the line that asks for it. */
#define WORK(turns) \
    for (long turn = (turns); turn > 0; --turn) sink = 3 * sink + 1

static inline void start(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    fixed = argc > 1 && strcmp(argv[1], "fixed") == 0;
}

/* This rank's part of work that falls to one rank alone, until it is fixed. */
static inline long part_of(long turns, int guilty) {
    if (fixed) return turns / ranks;
    return rank == guilty ? turns : 0;
}
