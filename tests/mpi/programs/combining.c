/* Usage: combining SCENE [NUMBER]. Reductions that try the NICs' combiners. */
#include <unistd.h>

#include "check.h"

#define WORLD MPI_COMM_WORLD

static int number;

static void add(void* left, void* right, int* items, MPI_Datatype* type) { /* NOLINT(readability-non-const-parameter) */
    (void)type;
    for (int index = 0; index < *items; ++index) ((int*)right)[index] += ((int*)left)[index];
}

/* The NICs have MPI_SUM of up to 64 integers, and no program's own operation. */
static void operations(void) {
    int in[65], by_predefined[65], by_own[65];
    MPI_Op own;
    MPI_Op_create(add, 1, &own);
    for (int index = 0; index < 65; ++index) in[index] = rank * 1009 - index;
    for (int count = 63; count <= 65; ++count) {
        MPI_Allreduce(in, by_predefined, count, MPI_INT, MPI_SUM, WORLD);
        MPI_Allreduce(in, by_own, count, MPI_INT, own, WORLD);
        CHECK(memcmp(by_predefined, by_own, count * sizeof *in) == 0);
        CHECK(by_own[count - 1] == size * (size - 1) / 2 * 1009 - size * (count - 1));
    }
    for (int root = 0; root < size; ++root) {
        const unsigned char bit = 1 << rank % 8;
        unsigned char bits = 0;
        const double distance[2] = {abs(rank - root), rank};
        double nearest[2] = {-1, -1};
        MPI_Reduce(&bit, &bits, 1, MPI_BYTE, MPI_BOR, root, WORLD);
        MPI_Reduce(distance, nearest, 1, MPI_2DOUBLE_PRECISION, MPI_MINLOC, root, WORLD);
        CHECK(bits == (rank != root ? 0 : size < 8 ? (1 << size) - 1 : 255));
        CHECK(nearest[1] == (rank == root ? root : -1));
    }
}

/* A sum's last bits depend on the order of its terms, and the number sets the order in which ranks come. */
static void bits(void) {
    float sums[16];
    for (int index = 0; index < 16; ++index) sums[index] = 1.0F / (float)(rank * rank + index + 3);
    usleep(rank * number % size);
    MPI_Allreduce(MPI_IN_PLACE, sums, 16, MPI_FLOAT, MPI_SUM, WORLD);
    for (int index = 0; index < 16; ++index) printf("%a%c", sums[index], index < 15 ? ' ' : '\n');
}

/* Rank 1 would be so many reductions ahead by the time that their root wakes. */
static void ahead(void) {
    int before_root = 0;
    if (rank == 0) sleep(1);
    for (int turn = 0; turn < number; ++turn) {
        int sum = 0;
        MPI_Reduce(&turn, &sum, 1, MPI_INT, MPI_SUM, 0, WORLD);
        CHECK(rank != 0 || sum == size * turn);
        before_root += MPI_Wtime() < 1;
    }
    if (rank == 1) printf("%d ahead\n", before_root);
}

/* So many at once on each of four communicators that overlap. Ranks take those in different orders, and some late. */
static void overload(void) {
    enum { comm_count = 4 };
    MPI_Comm comms[comm_count];
    int* sums = calloc((size_t)comm_count * number, sizeof *sums);
    int* terms = malloc(number * sizeof *terms);
    MPI_Request* requests = malloc((size_t)comm_count * number * sizeof *requests);
    int sizes[comm_count], places[comm_count];
    for (int comm = 0; comm < comm_count; ++comm) {
        MPI_Comm_split(WORLD, rank % (comm + 1), rank * (comm + 2) % 7, &comms[comm]);
        MPI_Comm_size(comms[comm], &sizes[comm]);
        MPI_Comm_rank(comms[comm], &places[comm]);
    }
    for (int turn = 0; turn < number; ++turn) terms[turn] = turn + 1;
    usleep(rank % 3 * 20);
    for (int step = 0; step < comm_count; ++step) {
        const int comm = (rank + step) % comm_count;
        for (int turn = 0; turn < number; ++turn) {
            const int slot = comm * number + turn;
            if (turn % 3 == 0) MPI_Ibarrier(comms[comm], &requests[slot]);
            if (turn % 3 == 1)
                MPI_Iallreduce(&terms[turn], &sums[slot], 1, MPI_INT, MPI_SUM, comms[comm], &requests[slot]);
            if (turn % 3 == 2)
                MPI_Ireduce(&terms[turn], &sums[slot], 1, MPI_INT, MPI_SUM, turn % sizes[comm], comms[comm],
                            &requests[slot]);
        }
    }
    for (int slot = comm_count * number - 1; slot >= 0; --slot) {
        const int comm = slot / number, turn = slot % number;
        const int gets_sum = turn % 3 == 1 || (turn % 3 == 2 && places[comm] == turn % sizes[comm]);
        MPI_Wait(&requests[slot], MPI_STATUS_IGNORE);
        CHECK(sums[slot] == (gets_sum ? sizes[comm] * (turn + 1) : 0));
    }
    free(sums), free(terms), free(requests);
}

/* In each of so many turns another rank is 10,000 cycles late. */
static void late(void) {
    for (int turn = 0; turn < number; ++turn) {
        int sum;
        if (rank == (turn * 5 + 3) % size) usleep(10);
        MPI_Reduce(&turn, &sum, 1, MPI_INT, MPI_SUM, 0, WORLD);
        MPI_Allreduce(&turn, &sum, 1, MPI_INT, MPI_SUM, WORLD);
    }
}

static void absent(void) {
    if (rank == number) MPI_Recv(NULL, 0, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Barrier(WORLD);
}

static void unequal(void) {
    int values[2] = {0};
    MPI_Allreduce(MPI_IN_PLACE, values, rank == number ? 2 : 1, MPI_INT, MPI_SUM, WORLD);
}

int main(int argc, char** argv) {
    start(&argc, &argv);
    number = argc > 2 ? atoi(argv[2]) : 0;
    if (strcmp(argv[1], "operations") == 0) RUN(operations);
    if (strcmp(argv[1], "ahead") == 0) RUN(ahead);
    if (strcmp(argv[1], "overload") == 0) RUN(overload);
    if (strcmp(argv[1], "bits") == 0) bits();
    if (strcmp(argv[1], "late") == 0) late();
    if (strcmp(argv[1], "absent") == 0) absent();
    if (strcmp(argv[1], "unequal") == 0) unequal();
    return MPI_Finalize();
}
