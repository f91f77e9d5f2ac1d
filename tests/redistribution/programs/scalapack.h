/* What the programs here need of ScaLAPACK, which installs no header. */
#ifndef OURO_TEST_SCALAPACK_H
#define OURO_TEST_SCALAPACK_H

#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

void Cblacs_get(int context, int what, int* value);
void Cblacs_gridinit(int* context, const char* order, int rows, int columns);
void Cblacs_gridmap(int* context, const int* ranks, int leading, int rows, int columns);
void Cblacs_gridinfo(int context, int* rows, int* columns, int* row, int* column);
void Cblacs_gridexit(int context);
int numroc_(const int* extent, const int* block, const int* place, const int* first_place, const int* places);

typedef struct {
    int type, context, extents[2], block[2], first_place[2], leading;
} Descriptor;

typedef void Gemr2d(const int* m, const int* n, const void* a, const int* ia, const int* ja, const Descriptor* of_a,
                    void* b, const int* ib, const int* jb, const Descriptor* of_b, const int* context);
typedef void CGemr2d(int m, int n, const void* a, int ia, int ja, const Descriptor* of_a, void* b, int ib, int jb,
                     const Descriptor* of_b, int context);

/* Ouro's, since its library is linked first. */
Gemr2d pigemr2d_, psgemr2d_, pdgemr2d_, pcgemr2d_, pzgemr2d_;
CGemr2d Cpdgemr2d;

/* By its name for C: ScaLAPACK's routine for Fortran would only call ours. */
static inline CGemr2d* scalapacks_own(const char* name) {
    CGemr2d* routine = (CGemr2d*)dlsym(RTLD_NEXT, name);
    if (routine == NULL || dlsym(RTLD_NEXT, "pdgemr2d_") == (void*)pdgemr2d_) {
        fputs("this program needs Ouro's routines linked in, and ScaLAPACK's in a shared library\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    return routine;
}

/* -1 on a rank outside the grid. */
static inline int grid_context(const char* order, int rows, int columns) {
    int context;
    Cblacs_get(-1, 0, &context);
    Cblacs_gridinit(&context, order, rows, columns);
    return context;
}

/* The rows (axis 0) or the columns that this rank holds. */
static inline int local_extent(const Descriptor* of, int axis) {
    int sides[2], place[2];
    Cblacs_gridinfo(of->context, &sides[0], &sides[1], &place[0], &place[1]);
    if (place[0] < 0) return 0;
    return numroc_(&of->extents[axis], &of->block[axis], &place[axis], &of->first_place[axis], &sides[axis]);
}

#endif
