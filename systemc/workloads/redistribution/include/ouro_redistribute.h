/* Block-cyclic redistribution in plain MPI: plan once, execute many times. See docs/redistribution.md.
 *
 * Arrays lie as in ScaLAPACK: blocks are dealt round a grid of ranks, and each rank stores its part column by column.
 * Index 0 of every pair is for rows and index 1 for columns. All indices count from 0. */
#ifndef OURO_REDISTRIBUTE_H
#define OURO_REDISTRIBUTE_H

#include <mpi.h>
#include <stdint.h>

/* Open MPI's handles are not MPICH's. This name keeps a program from linking with a build for the other. */
#ifdef OPEN_MPI
#define ouro_redist_create ouro_redist_create_for_open_mpi
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    OURO_REDIST_SUCCESS,
    OURO_REDIST_ERR_BLOCK,
    OURO_REDIST_ERR_GRID,
    OURO_REDIST_ERR_RANKS,
    OURO_REDIST_ERR_SIZE,
    OURO_REDIST_ERR_INDEX,
    OURO_REDIST_ERR_SCHEDULE,
    OURO_REDIST_ERR_ARGUMENT,
    OURO_REDIST_ERR_MISMATCH,
    OURO_REDIST_ERR_MEMORY,
    OURO_REDIST_ERR_STATE,
    OURO_REDIST_ERR_PEER
};

enum { OURO_REDIST_RING, OURO_REDIST_ASYNC, OURO_REDIST_CATERPILLAR, OURO_REDIST_WALKER, OURO_REDIST_GUO };
enum { OURO_REDIST_KEEP_AS_PLACED, OURO_REDIST_KEEP_ELEMENT, OURO_REDIST_KEEP_MOST };
enum { OURO_REDIST_SOURCE, OURO_REDIST_TARGET };
enum { OURO_REDIST_KEPT, OURO_REDIST_RECEIVED };

typedef struct {
    int64_t block[2];
    int grid[2];
    const int* ranks; /* of the grid's places, row by row; NULL for 0, 1, 2, ... */
} ouro_redist_layout;

/* Zero is the default of every field from `schedule` on. */
typedef struct {
    int dimensions; /* 1 or 2. With 1, nothing reads index 1 of a pair. */
    int64_t elements[2];
    int64_t element_bytes;
    ouro_redist_layout from;
    ouro_redist_layout to;
    int schedule;
    int keep;           /* Any but the default lets the plan choose the target's ranks. */
    int64_t keep_index; /* For OURO_REDIST_KEEP_ELEMENT: row + column * elements[0]. */
    int torus[3];       /* The sides of the network, for `ring` to keep its messages off each other's links. */
    const int* nodes;   /* On that torus, each rank's x + X * (y + Y * z); NULL for 0, 1, 2, ... */
} ouro_redist_spec;

typedef struct {
    int coordinates[2]; /* in the grid; -1 on a rank outside it */
    int64_t extents[2];
} ouro_redist_part;

/* A rectangle of a rank's own target array. */
typedef struct {
    int64_t first[2];
    int64_t extents[2];
} ouro_redist_tile;

typedef struct ouro_redist_plan ouro_redist_plan;

/* Collective, with the same spec on every rank. All return the same code, and on an error *plan is NULL. */
int ouro_redist_create(const ouro_redist_spec* spec, MPI_Comm comm, ouro_redist_plan** plan);
/* Collective. It finishes a transfer that was started. NULL is allowed. */
void ouro_redist_free(ouro_redist_plan* plan);

/* Collective. The arrays must not overlap, and may be NULL where they are empty. A leading dimension is the number of
 * elements from one column to the next; 0 stands for the rank's rows. */
int ouro_redist_execute(ouro_redist_plan* plan, const void* source, int64_t source_leading, void* target,
                        int64_t target_leading);

/* The same in two halves. After the first, the source is free again and the target holds what this rank keeps. */
int ouro_redist_start(ouro_redist_plan* plan, const void* source, int64_t source_leading, void* target,
                      int64_t target_leading);
int ouro_redist_finish(ouro_redist_plan* plan);

/* This rank's part of OURO_REDIST_SOURCE or OURO_REDIST_TARGET. */
ouro_redist_part ouro_redist_local_part(const ouro_redist_plan* plan, int side);
/* The rank of each place of the target's grid, row by row. It lives as long as the plan. */
const int* ouro_redist_target_ranks(const ouro_redist_plan* plan);
/* Calls `visit` for each tile of this rank's target that is OURO_REDIST_KEPT, or each that is OURO_REDIST_RECEIVED. */
void ouro_redist_visit(const ouro_redist_plan* plan, int which, void (*visit)(const ouro_redist_tile*, void* context),
                       void* context);

const char* ouro_redist_error_string(int code);

#ifdef __cplusplus
}
#endif

#endif
