/* Compares Ouro's p?gemr2d with ScaLAPACK's, byte for byte, on random cases. Usage: gemr2d_check CASES */
#include <stdint.h>
#include <string.h>

#include "scalapack.h"

static const struct {
    Gemr2d* ours;
    const char* theirs;
    size_t bytes;
} types[] = {{pdgemr2d_, "Cpdgemr2d", 8},
             {pigemr2d_, "Cpigemr2d", 4},
             {psgemr2d_, "Cpsgemr2d", 4},
             {pcgemr2d_, "Cpcgemr2d", 8},
             {pzgemr2d_, "Cpzgemr2d", 16}};

static int rank, rank_count;

/* The same on every rank. */
static int below(int end) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)((state >> 33) % (uint64_t)end);
}

/* On the first ranks by rows or by columns, or on any ranks. */
static int random_grid(int sides[2], int on_all_ranks) {
    do {
        sides[0] = 1 + below(rank_count);
        sides[1] = on_all_ranks || below(2) ? rank_count / sides[0] : 1 + below(rank_count / sides[0]);
    } while (on_all_ranks && sides[0] * sides[1] != rank_count);
    const int kind = below(3);
    if (kind < 2) return grid_context(kind == 0 ? "Row" : "Col", sides[0], sides[1]);

    int ranks[rank_count], context;
    for (int next = 0; next < rank_count; ++next) {
        const int other = below(next + 1);
        ranks[next] = next;
        ranks[next] = ranks[other];
        ranks[other] = next;
    }
    Cblacs_get(-1, 0, &context);
    Cblacs_gridmap(&context, ranks, sides[0], sides[0], sides[1]);
    return context;
}

typedef struct {
    Descriptor descriptor;
    size_t elements;
} Matrix;

static Matrix random_matrix(const int copied[2]) {
    int sides[2];
    Descriptor of = {.type = 1, .context = random_grid(sides, 0)};
    for (int axis = 0; axis < 2; ++axis) {
        of.extents[axis] = copied[axis] + below(12);
        of.block[axis] = 1 + below(below(3) == 0 ? 40 : 5);
        of.first_place[axis] = below(sides[axis]);
    }
    of.leading = local_extent(&of, 0) + 1 + (rank + below(3)) % 3;
    return (Matrix){of, (size_t)of.leading * (size_t)local_extent(&of, 1)};
}

/* A rank outside a matrix's grid need know nothing of it. */
static Descriptor as_known_here(const Matrix* matrix) {
    return matrix->descriptor.context >= 0 ? matrix->descriptor
                                           : (Descriptor){-7, -1, {-7, -7}, {-7, -7}, {-7, -7}, -7};
}

static unsigned char* filled(size_t bytes) {
    static uint32_t serial;
    uint32_t* words = malloc(bytes + 1);
    for (size_t word = 0; word < bytes / 4; ++word) words[word] = (uint32_t)rank << 22 | (++serial & 0x3FFFFF);
    return (unsigned char*)words;
}

/* Adds the elements of B that the copy changed, and those that differ, to `tally`. */
static void compare(const int copied[2], const Matrix* from, const Matrix* to, int starts[2][2], int everyone,
                    long tally[2]) {
    const int type = below(2) * below(5);
    const size_t size = types[type].bytes, bytes = to->elements * size;
    const Descriptor of_a = as_known_here(from), of_b = as_known_here(to);
    unsigned char *a = filled(from->elements * size), *before = filled(bytes);
    unsigned char *ours = memcpy(malloc(bytes + 1), before, bytes), *theirs = memcpy(malloc(bytes + 1), before, bytes);
    const int ia = of_a.context < 0 ? -7 : starts[0][0], ib = of_b.context < 0 ? -7 : starts[1][0];

    types[type].ours(&copied[0], &copied[1], a, &ia, &starts[0][1], &of_a, ours, &ib, &starts[1][1], &of_b, &everyone);
    scalapacks_own(types[type].theirs)(copied[0], copied[1], a, ia, starts[0][1], &of_a, theirs, ib, starts[1][1],
                                       &of_b, everyone);
    for (size_t at = 0; at < bytes; at += size) {
        tally[0] += memcmp(ours + at, before + at, size) != 0;
        tally[1] += memcmp(ours + at, theirs + at, size) != 0;
    }
    free(theirs);
    free(ours);
    free(before);
    free(a);
}

static void random_start(const Matrix* matrix, const int copied[2], int start[2]) {
    for (int axis = 0; axis < 2; ++axis) start[axis] = 1 + below(matrix->descriptor.extents[axis] - copied[axis] + 1);
}

/* A copy within one matrix must give what a copy from a duplicate of it gives. Returns the ranks' differences. */
static int compare_in_place(const int copied[2], const Matrix* matrix, int everyone) {
    const size_t bytes = matrix->elements * sizeof(double);
    const Descriptor of = as_known_here(matrix);
    unsigned char* a = filled(bytes);
    unsigned char *ours = memcpy(malloc(bytes + 1), a, bytes), *theirs = memcpy(malloc(bytes + 1), a, bytes);
    int from[2], to[2];
    random_start(matrix, copied, from);
    random_start(matrix, copied, to);
    Cpdgemr2d(copied[0], copied[1], ours, from[0], from[1], &of, ours, to[0], to[1], &of, everyone);
    scalapacks_own("Cpdgemr2d")(copied[0], copied[1], a, from[0], from[1], &of, theirs, to[0], to[1], &of, everyone);
    const int differs = memcmp(ours, theirs, bytes) != 0;
    free(theirs);
    free(ours);
    free(a);
    return differs;
}

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
    long tally[2] = {0, 0}, expected = 0;
    for (long cases = argc > 1 ? strtol(argv[1], NULL, 10) : 0; cases > 0; --cases) {
        int sides[2], starts[2][2];
        const int everyone = random_grid(sides, 1);
        const int copied[2] = {below(below(2) ? 50 : 6), below(below(2) ? 50 : 6)};
        const Matrix matrices[2] = {random_matrix(copied), random_matrix(copied)};
        for (int matrix = 0; matrix < 2; ++matrix) random_start(&matrices[matrix], copied, starts[matrix]);
        /* The second call finds its plan. In the later ones, ranks that are in only one grid may see no change. */
        for (int call = 0; call < 4; ++call) {
            if (call >= 2) random_start(&matrices[call - 2], copied, starts[call - 2]);
            compare(copied, &matrices[0], &matrices[1], starts, everyone, tally);
            expected += (long)copied[0] * copied[1];
        }
        tally[1] += compare_in_place(copied, &matrices[0], everyone);
        for (int matrix = 0; matrix < 2; ++matrix) {
            if (matrices[matrix].descriptor.context >= 0) Cblacs_gridexit(matrices[matrix].descriptor.context);
        }
        Cblacs_gridexit(everyone);
    }
    MPI_Allreduce(MPI_IN_PLACE, tally, 2, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0) printf("%ld of %ld elements copied, %ld different\n", tally[0], expected, tally[1]);
    MPI_Finalize();
    return expected == 0 || tally[0] != expected || tally[1] != 0;
}
