/* Compares the library with ScaLAPACK's pdgemr2d, on 4 ranks. */
#include <ouro_redistribute.h>

#include "scalapack.h"

enum { padding = 3 };

typedef struct {
    Descriptor descriptor;
    int leading;
    int64_t length;
} Matrix;

static Matrix describe(const ouro_redist_spec* spec, const ouro_redist_layout* layout, ouro_redist_part part) {
    const int leading = (int)part.extents[0] + padding;
    const Descriptor descriptor = {1,
                                   grid_context("Row", layout->grid[0], layout->grid[1]),
                                   {(int)spec->elements[0], (int)spec->elements[1]},
                                   {(int)layout->block[0], (int)layout->block[1]},
                                   {0, 0},
                                   leading};
    const Matrix matrix = {descriptor, leading, leading * part.extents[1]};
    return matrix;
}

/* Adds this rank's elements that are equal and set, and those that differ, to `tally`. */
static void compare(const ouro_redist_spec* spec, int rank, int everyone, int tally[2]) {
    ouro_redist_plan* plan;
    if (ouro_redist_create(spec, MPI_COMM_WORLD, &plan) != OURO_REDIST_SUCCESS) MPI_Abort(MPI_COMM_WORLD, 1);
    const Matrix from = describe(spec, &spec->from, ouro_redist_local_part(plan, OURO_REDIST_SOURCE));
    const Matrix to = describe(spec, &spec->to, ouro_redist_local_part(plan, OURO_REDIST_TARGET));
    double* source = calloc(from.length + 1, sizeof(double));
    double* ours = calloc(to.length + 1, sizeof(double));
    double* theirs = calloc(to.length + 1, sizeof(double));
    for (int i = 0; i < from.length; ++i) source[i] = 1e6 * (rank + 1) + i;

    scalapacks_own("Cpdgemr2d")((int)spec->elements[0], (int)spec->elements[1], source, 1, 1, &from.descriptor, theirs,
                                1, 1, &to.descriptor, everyone);
    ouro_redist_execute(plan, source, from.leading, ours, to.leading);
    for (int i = 0; i < to.length; ++i) {
        tally[0] += ours[i] == theirs[i] && ours[i] != 0;
        tally[1] += ours[i] != theirs[i];
    }
    free(theirs);
    free(ours);
    free(source);
    ouro_redist_free(plan);
}

int main(int argc, char** argv) {
    const ouro_redist_spec specs[] = {
        {2, {100, 60}, 8, {{32, 32}, {2, 2}}, {{8, 8}, {1, 4}}, OURO_REDIST_WALKER},
        {2, {53, 47}, 8, {{3, 7}, {2, 2}}, {{5, 2}, {2, 2}}, OURO_REDIST_RING},
        {2, {41, 29}, 8, {{4, 3}, {3, 1}}, {{6, 5}, {2, 2}}, OURO_REDIST_RING},
        {2, {9, 31}, 8, {{16, 2}, {2, 2}}, {{2, 9}, {1, 3}}, OURO_REDIST_GUO},
        {2, {37, 5}, 8, {{1, 1}, {4, 1}}, {{10, 4}, {1, 4}}, OURO_REDIST_CATERPILLAR},
        {2, {20, 20}, 8, {{7, 7}, {1, 1}}, {{3, 2}, {2, 2}}, OURO_REDIST_ASYNC},
    };
    int rank;
    int tally[2] = {0, 0};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const int everyone = grid_context("Row", 1, 4);
    for (size_t i = 0; i < sizeof specs / sizeof *specs; ++i) compare(&specs[i], rank, everyone, tally);
    MPI_Allreduce(MPI_IN_PLACE, tally, 2, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0) printf("%d equal, %d different\n", tally[0], tally[1]);
    MPI_Finalize();
    return 0;
}
