/* Every collective, with each count among the arguments, on a shuffled communicator of any size. */
#include "check.h"

static MPI_Comm comm;
static int me, count, root;
static unsigned *in, *out;
static int *counts, *offsets;
static MPI_Op ordered;

static unsigned value(int owner, int index) {
    return (unsigned)owner * 1000003U + (unsigned)index * 7U + 1U;
}

/* Associative and not commutative: the halves of a word are the terms of x -> ax + b. */
static unsigned composed(unsigned first, unsigned second) {
    return (first & 0xffff0000U) * (second >> 16) + (((first & 0xffffU) * (second >> 16) + second) & 0xffffU);
}

static void compose(void* left, void* right, int* items,
                    MPI_Datatype* type) { /* NOLINT(readability-non-const-parameter) */
    (void)type;
    for (int index = 0; index < *items; ++index)
        ((unsigned*)right)[index] = composed(((unsigned*)left)[index], ((unsigned*)right)[index]);
}

static void fill(void) {
    for (int index = 0; index < count * size; ++index) in[index] = value(me, index) | 0x10000U, out[index] = 0;
}

/* True if `items` are what `owner` has from `first` on. */
static int holds(const unsigned* items, int length, int owner, int first) {
    for (int index = 0; index < length; ++index) {
        if (items[index] != (value(owner, first + index) | 0x10000U)) return 0;
    }
    return 1;
}

static int holds_reduction(int length, int ranks, int first, MPI_Op op) {
    for (int index = 0; index < length; ++index) {
        unsigned total = value(0, first + index) | 0x10000U;
        for (int owner = 1; owner < ranks; ++owner) {
            const unsigned next = value(owner, first + index) | 0x10000U;
            total = op == MPI_SUM ? total + next : composed(total, next);
        }
        if (out[index] != total) return 0;
    }
    return 1;
}

static void broadcast_reaches_all(void) {
    fill();
    MPI_Bcast(in, count, MPI_UNSIGNED, root, comm);
    CHECK(holds(in, count, root, 0));
}

static void gathers_and_scatters_keep_rank_order(void) {
    fill();
    MPI_Gather(in, count, MPI_UNSIGNED, out, count, MPI_UNSIGNED, root, comm);
    for (int owner = 0; me == root && owner < size; ++owner) CHECK(holds(out + owner * count, count, owner, 0));
    MPI_Scatter(in, count, MPI_UNSIGNED, out, count, MPI_UNSIGNED, root, comm);
    CHECK(holds(out, count, root, me * count));
    MPI_Gatherv(in, counts[me], MPI_UNSIGNED, out, counts, offsets, MPI_UNSIGNED, root, comm);
    for (int owner = 0; me == root && owner < size; ++owner)
        CHECK(holds(out + offsets[owner], counts[owner], owner, 0));
    MPI_Scatterv(in, counts, offsets, MPI_UNSIGNED, out, counts[me], MPI_UNSIGNED, root, comm);
    CHECK(holds(out, counts[me], root, offsets[me]));
}

static void allgathers_and_alltoall_reach_all(void) {
    fill();
    memcpy(out + me * count, in, count * sizeof *in);
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, out, count, MPI_UNSIGNED, comm);
    for (int owner = 0; owner < size; ++owner) CHECK(holds(out + owner * count, count, owner, 0));
    MPI_Allgatherv(in, counts[me], MPI_UNSIGNED, out, counts, offsets, MPI_UNSIGNED, comm);
    for (int owner = 0; owner < size; ++owner) CHECK(holds(out + offsets[owner], counts[owner], owner, 0));
    MPI_Alltoall(in, count, MPI_UNSIGNED, out, count, MPI_UNSIGNED, comm);
    for (int owner = 0; owner < size; ++owner) CHECK(holds(out + owner * count, count, owner, me * count));
}

static void reduce_with(MPI_Op op) {
    int first = 0;
    fill();
    MPI_Reduce(in, out, count, MPI_UNSIGNED, op, root, comm);
    CHECK(me != root || holds_reduction(count, size, 0, op));
    MPI_Allreduce(in, out, count, MPI_UNSIGNED, op, comm);
    CHECK(holds_reduction(count, size, 0, op));
    MPI_Scan(in, out, count, MPI_UNSIGNED, op, comm);
    CHECK(holds_reduction(count, me + 1, 0, op));
    MPI_Exscan(in, out, count, MPI_UNSIGNED, op, comm);
    CHECK(me == 0 || holds_reduction(count, me, 0, op));
    MPI_Reduce_scatter(in, out, counts, MPI_UNSIGNED, op, comm);
    for (int owner = 0; owner < me; ++owner) first += counts[owner];
    CHECK(holds_reduction(counts[me], size, first, op));
}

static void reductions_keep_rank_order(void) {
    reduce_with(MPI_SUM);
    reduce_with(ordered);
}

static void nonblocking_collectives_overlap(void) {
    MPI_Request requests[4];
    struct {
        double value;
        int index;
    } least = {me % 2, me};
    unsigned* copy = malloc((count + 1) * sizeof *copy);
    fill();
    memcpy(copy, in, count * sizeof *copy);
    MPI_Ibcast(copy, count, MPI_UNSIGNED, root, comm, &requests[0]);
    MPI_Iallreduce(in, out, count, MPI_UNSIGNED, MPI_SUM, comm, &requests[1]);
    MPI_Ibarrier(comm, &requests[2]);
    MPI_Iallreduce(MPI_IN_PLACE, &least, 1, MPI_DOUBLE_INT, MPI_MAXLOC, comm, &requests[3]);
    for (int index = 3; index >= 0; --index) MPI_Wait(&requests[index], MPI_STATUS_IGNORE);
    CHECK(holds(copy, count, root, 0) && holds_reduction(count, size, 0, MPI_SUM) && least.index == (size > 1));
    free(copy);
}

static void two_groups_get_each_others_data(void) {
    MPI_Comm half, both, merged;
    int sum, expected = 0, told = me, place;
    if (size < 2) return;
    MPI_Comm_split(comm, me % 2, me, &half);
    MPI_Intercomm_create(half, 0, comm, 1 - me % 2, 5, &both);
    MPI_Allreduce(&me, &sum, 1, MPI_INT, MPI_SUM, both);
    for (int other = 1 - me % 2; other < size; other += 2) expected += other;
    MPI_Bcast(&told, 1, MPI_INT, me % 2 == 0 ? 0 : me == 1 ? MPI_ROOT : MPI_PROC_NULL, both);
    MPI_Comm_split(both, 0, me, &both);
    MPI_Intercomm_merge(both, me % 2, &merged);
    MPI_Comm_rank(merged, &place);
    CHECK(sum == expected && told == (me % 2 == 0 ? 1 : me) && place == me / 2 + me % 2 * ((size + 1) / 2));
}

int main(int argc, char** argv) {
    start(&argc, &argv);
    MPI_Comm_split(MPI_COMM_WORLD, 0, rank * 5 % 7, &comm);
    MPI_Comm_rank(comm, &me);
    MPI_Op_create(compose, 0, &ordered);
    counts = malloc(size * sizeof *counts);
    offsets = malloc(size * sizeof *offsets);
    for (int argument = 1; argument < argc; ++argument) {
        count = atoi(argv[argument]);
        root = argument * 2 % size;
        in = realloc(in, (count * size + 1) * sizeof *in);
        out = realloc(out, (count * size + 1) * sizeof *out);
        for (int owner = 0; owner < size; ++owner) {
            counts[owner] = owner % 3 == 1 ? 0 : count - count / 2 * (owner % 2);
            offsets[owner] = (size - 1 - owner) * count;
        }
        RUN(broadcast_reaches_all);
        RUN(gathers_and_scatters_keep_rank_order);
        RUN(allgathers_and_alltoall_reach_all);
        RUN(reductions_keep_rank_order);
        RUN(nonblocking_collectives_overlap);
    }
    RUN(two_groups_get_each_others_data);
    return MPI_Finalize();
}
