/* Times Ouro's pdgemr2d beside ScaLAPACK's, in turns, and prints the medians as a table.
 * Usage: bench_gemr2d SIDE CALLS, for a matrix of SIDE x SIDE elements. */
#include <string.h>

#include "scalapack.h"

typedef struct {
    const char* name;
    int from_block, to_block;
    int flattens; /* The target's grid has half as many rows, and twice as many columns. */
    int offset;
} Case;

static const Case cases[] = {{"32 to 8", 32, 8, 0, 0},
                             {"3 to 5", 3, 5, 0, 0},
                             {"1 to 16, flatter grid", 1, 16, 1, 0},
                             {"16 to 16, moved by 7", 16, 16, 0, 7}};

static int ascending(const void* one, const void* other) {
    return (*(const double*)one > *(const double*)other) - (*(const double*)one < *(const double*)other);
}

static double median(double* values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[count / 2];
}

static Descriptor square(int context, int side, int block) {
    Descriptor of = {1, context, {side, side}, {block, block}};
    of.leading = local_extent(&of, 0) + 1;
    return of;
}

static size_t elements_of(const Descriptor* of) {
    return (size_t)of->leading * (size_t)local_extent(of, 1) + 1;
}

static void measure(const Case* timed, int side, int calls, const int grids[2], int everyone, int rank) {
    CGemr2d* const routines[2] = {scalapacks_own("Cpdgemr2d"), Cpdgemr2d};
    const Descriptor of_a = square(grids[0], side, timed->from_block);
    const Descriptor of_b = square(grids[timed->flattens], side + timed->offset, timed->to_block);
    double *a = malloc(elements_of(&of_a) * sizeof *a), *b[2], seconds[2][calls];
    for (size_t at = 0; at < elements_of(&of_a); ++at) a[at] = 1e9 * rank + (double)at;
    for (int who = 0; who < 2; ++who) {
        b[who] = memset(malloc(elements_of(&of_b) * sizeof *a), 1, elements_of(&of_b) * sizeof *a);
    }

    for (int call = 0; call < calls; ++call) {
        for (int who = 0; who < 2; ++who) {
            MPI_Barrier(MPI_COMM_WORLD);
            const double start = MPI_Wtime();
            routines[who](side, side, a, 1, 1, &of_a, b[who], 1 + timed->offset, 1 + timed->offset, &of_b, everyone);
            seconds[who][call] = MPI_Wtime() - start;
        }
    }
    if (memcmp(b[0], b[1], elements_of(&of_b) * sizeof *a) != 0) MPI_Abort(MPI_COMM_WORLD, 1);
    MPI_Allreduce(MPI_IN_PLACE, seconds, 2 * calls, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    const double first = seconds[1][0] / seconds[0][0];
    const double theirs = median(seconds[0] + 1, calls - 1), ours = median(seconds[1] + 1, calls - 1);
    if (rank == 0)
        printf("| %s | %.0f | %.0f | %.2f | %.2f |\n", timed->name, 1e9 * theirs, 1e9 * ours, ours / theirs, first);
    free(b[1]);
    free(b[0]);
    free(a);
}

int main(int argc, char** argv) {
    int rank, rank_count, sides[2] = {0, 0};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
    MPI_Dims_create(rank_count, 2, sides);
    const int side = argc == 3 ? (int)strtol(argv[1], NULL, 10) : 0,
              calls = argc == 3 ? (int)strtol(argv[2], NULL, 10) : 0;
    if (side < 1 || calls < 2 || calls > 10000 || sides[0] % 2 != 0) {
        if (rank == 0)
            fputs("usage: bench_gemr2d SIDE CALLS, with 2 to 10,000 calls, on 2, 4, 16 or 64 ranks\n", stderr);
        MPI_Finalize();
        return 2;
    }
    const int grids[2] = {grid_context("Row", sides[0], sides[1]), grid_context("Row", sides[0] / 2, 2 * sides[1])};
    /* ScaLAPACK is quickest with a context of one row: it would make one in each call. */
    const int everyone = grid_context("Row", 1, rank_count);
    if (rank == 0)
        puts("| Blocks | ScaLAPACK, ns | Ouro, ns | Ratio | Ratio of the first calls |\n|---|--:|--:|--:|--:|");
    for (size_t index = 0; index < sizeof cases / sizeof *cases; ++index) {
        measure(&cases[index], side, calls, grids, everyone, rank);
    }
    return MPI_Finalize();
}
