/* One-sided communication, against the standard. */
#include "check.h"

#define WORLD MPI_COMM_WORLD

enum { length = 3000 };

static int next, before;

static void puts_and_gets_between_fences_follow_their_datatypes(void) {
    static int memory[2 * length], sent[length], got[length];
    MPI_Datatype every_other;
    MPI_Win window;
    MPI_Type_vector(length, 1, 2, MPI_INT, &every_other);
    MPI_Type_commit(&every_other);
    for (int i = 0; i < length; ++i) sent[i] = 7 * i + rank;
    MPI_Win_create(memory, sizeof memory, sizeof(int), MPI_INFO_NULL, WORLD, &window);
    MPI_Win_fence(0, window);
    MPI_Put(sent, length, MPI_INT, next, 1, 1, every_other, window);
    MPI_Win_fence(0, window);
    MPI_Get(got, length, MPI_INT, next, 1, 1, every_other, window);
    MPI_Win_fence(0, window);
    CHECK(memcmp(sent, got, sizeof got) == 0);
    CHECK(memory[0] == 0 && memory[1] == before && memory[2 * length - 1] == 7 * (length - 1) + before);
    MPI_Win_free(&window);
    MPI_Type_free(&every_other);
}

static void a_group_posts_and_starts(void) {
    static _Alignas(16) int value; /* Debian's MPICH misplaces a window that is aligned less. */
    MPI_Group all, origin, target;
    MPI_Win window;
    MPI_Comm_group(WORLD, &all);
    MPI_Group_incl(all, 1, &before, &origin);
    MPI_Group_incl(all, 1, &next, &target);
    MPI_Win_create(&value, sizeof value, 1, MPI_INFO_NULL, WORLD, &window);
    value = 100;
    MPI_Win_post(origin, 0, window);
    MPI_Win_start(target, 0, window);
    MPI_Accumulate(&rank, 1, MPI_INT, next, 0, 1, MPI_INT, MPI_SUM, window);
    MPI_Win_complete(window);
    MPI_Win_wait(window);
    CHECK(value == 100 + before);
    MPI_Win_free(&window);
}

static void an_exclusive_lock_loses_no_update(void) {
    int* total;
    MPI_Win window;
    MPI_Win_allocate(sizeof *total, 1, MPI_INFO_NULL, WORLD, &total, &window);
    *total = 0;
    MPI_Barrier(WORLD);
    for (int turn = 0; turn < 5; ++turn) {
        int seen;
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
        MPI_Get(&seen, 1, MPI_INT, 0, 0, 1, MPI_INT, window);
        MPI_Win_flush(0, window);
        ++seen;
        MPI_Put(&seen, 1, MPI_INT, 0, 0, 1, MPI_INT, window);
        MPI_Win_unlock(0, window);
    }
    MPI_Barrier(WORLD);
    CHECK(*total == (rank == 0 ? 5 * size : 0));
    MPI_Win_free(&window);
}

static void atomics_give_each_rank_its_own_ticket_and_one_the_prize(void) {
    _Alignas(16) long memory[2] = {0, -1};
    long one = 1, nobody = -1, own = rank, seen[2], sums[2];
    MPI_Win window;
    MPI_Win_create(memory, sizeof memory, sizeof(long), MPI_INFO_NULL, WORLD, &window);
    MPI_Win_lock_all(0, window);
    MPI_Fetch_and_op(&one, &seen[0], MPI_LONG, size - 1, 0, MPI_SUM, window);
    MPI_Compare_and_swap(&own, &nobody, &seen[1], MPI_LONG, size - 1, 1, window);
    MPI_Win_unlock_all(window);
    seen[0] = 1L << seen[0];
    seen[1] = seen[1] == nobody;
    MPI_Allreduce(seen, sums, 2, MPI_LONG, MPI_SUM, WORLD);
    CHECK(sums[0] == (1L << size) - 1 && sums[1] == 1);
    MPI_Win_free(&window);
}

static void attached_memory_is_reached_by_its_address(void) {
    double value = rank + 0.5, got = 0;
    MPI_Aint own, theirs;
    MPI_Request request;
    MPI_Win window;
    MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &window);
    MPI_Win_attach(window, &value, sizeof value);
    MPI_Get_address(&value, &own);
    MPI_Sendrecv(&own, 1, MPI_AINT, before, 0, &theirs, 1, MPI_AINT, next, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Win_lock(MPI_LOCK_SHARED, next, 0, window);
    MPI_Rget(&got, 1, MPI_DOUBLE, next, theirs, 1, MPI_DOUBLE, window, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK(got == next + 0.5);
    MPI_Win_unlock(next, window);
    MPI_Win_free(&window);
}

static void ranks_of_a_node_load_what_others_store(void) {
    int place, count, unit, *own, *first;
    MPI_Aint bytes;
    MPI_Comm node;
    MPI_Win window;
    MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &place);
    MPI_Comm_size(node, &count);
    MPI_Win_allocate_shared(sizeof *own, 1, MPI_INFO_NULL, node, &own, &window);
    MPI_Win_shared_query(window, 0, &bytes, &unit, &first);
    *own = 10 + place;
    MPI_Win_fence(0, window);
    CHECK(own == first + place && first[count - 1] == 9 + count);
    MPI_Win_free(&window);
}

#ifdef OURO_MPI
/* Another MPI may need its target to call it, and need not notice every error. */
static void check_what_only_ouro_promises(void) {
    static volatile int flags[2];
    const int ones[2] = {1, 1};
    MPI_Win window;
    MPI_Win_create((void*)flags, sizeof flags[0], sizeof flags[0], MPI_INFO_NULL, WORLD, &window);
    MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
    failures += MPI_Put(ones, 1, MPI_INT, next, 0, 1, MPI_INT, window) != MPI_ERR_RMA_SYNC;
    MPI_Win_lock_all(0, window);
    failures += MPI_Put(ones, 2, MPI_INT, next, 0, 2, MPI_INT, window) != MPI_ERR_RMA_RANGE;
    MPI_Win_flush_all(window);
    MPI_Barrier(WORLD);
    failures += flags[0] + flags[1];
    MPI_Barrier(WORLD);
    while (rank > 0 && flags[0] == 0) {
    }
    MPI_Put(ones, 1, MPI_INT, next, 0, 1, MPI_INT, window);
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);
}
#endif

int main(int argc, char** argv) {
    start(&argc, &argv);
    next = (rank + 1) % size;
    before = (rank + size - 1) % size;
#ifdef OURO_MPI
    check_what_only_ouro_promises();
#endif
    RUN(puts_and_gets_between_fences_follow_their_datatypes);
    RUN(a_group_posts_and_starts);
    RUN(an_exclusive_lock_loses_no_update);
    RUN(atomics_give_each_rank_its_own_ticket_and_one_the_prize);
    RUN(attached_memory_is_reached_by_its_address);
    RUN(ranks_of_a_node_load_what_others_store);
    return MPI_Finalize();
}
