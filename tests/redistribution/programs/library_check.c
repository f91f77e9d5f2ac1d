/* Checks the library on 4 ranks or more, under any MPI. The argument is the number of random cases. */
#include <ouro_redistribute.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(claim) ((claim) ? (void)0 : fail(#claim, __LINE__))

enum { max_ranks = 64, room = 32 * 32 * 12, untouched = 0xEE };

static int rank, rank_count, case_number;
static unsigned char source[room], target[room], expected[room];

static void fail(const char* claim, int line) {
    fprintf(stderr, "rank %d, case %d, line %d: not so that %s\n", rank, case_number, line, claim);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

/* The same on every rank. */
static int up_to(int most) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return 1 + (int)((state >> 33) % (uint64_t)most);
}

static void random_layout(ouro_redist_layout* layout, int dimensions, int* ranks) {
    layout->grid[0] = up_to(dimensions == 1 ? rank_count : 3);
    layout->grid[1] = dimensions == 1 ? 1 : up_to(rank_count / layout->grid[0]);
    layout->block[0] = up_to(6);
    layout->block[1] = dimensions == 1 ? 1 : up_to(6);
    for (int place = 0; place < rank_count; ++place) {
        const int other = up_to(place + 1) - 1;
        ranks[place] = ranks[other];
        ranks[other] = place;
    }
    layout->ranks = ranks;
}

static int owner(const ouro_redist_layout* layout, int64_t row, int64_t column) {
    return layout->ranks[row / layout->block[0] % layout->grid[0] * layout->grid[1] +
                         column / layout->block[1] % layout->grid[1]];
}

static int64_t local_index(const ouro_redist_layout* layout, int axis, int64_t index) {
    return index / (layout->block[axis] * layout->grid[axis]) * layout->block[axis] + index % layout->block[axis];
}

/* Writes this rank's elements as `layout` has them, but only those that it also holds in `also`. Returns how many. */
static int64_t fill(unsigned char* array, int64_t leading, const ouro_redist_spec* spec,
                    const ouro_redist_layout* layout, const ouro_redist_layout* also, int version) {
    int64_t written = 0;
    memset(array, untouched, room);
    for (int64_t index = 0; index < spec->elements[0] * spec->elements[1]; ++index) {
        const int64_t row = index % spec->elements[0], column = index / spec->elements[0];
        if (owner(layout, row, column) != rank || owner(also, row, column) != rank) continue;
        const int64_t local = local_index(layout, 0, row) + local_index(layout, 1, column) * leading;
        for (int byte = 0; byte < spec->element_bytes; ++byte) {
            array[local * spec->element_bytes + byte] = (unsigned char)((index >> byte % 2 * 8) + byte + version);
        }
        ++written;
    }
    return written;
}

static void add_area(const ouro_redist_tile* tile, void* sum) {
    *(int64_t*)sum += tile->extents[0] * tile->extents[1];
}

static int64_t area(const ouro_redist_plan* plan, int which) {
    int64_t sum = 0;
    ouro_redist_visit(plan, which, add_area, &sum);
    return sum;
}

static void one_plan_puts_every_element_in_place_both_ways(ouro_redist_spec spec) {
    ouro_redist_plan* plan;
    CHECK(ouro_redist_create(&spec, MPI_COMM_WORLD, &plan) == OURO_REDIST_SUCCESS);
    spec.to.ranks = ouro_redist_target_ranks(plan);
    const ouro_redist_part to = ouro_redist_local_part(plan, OURO_REDIST_TARGET);
    const int64_t source_rows = ouro_redist_local_part(plan, OURO_REDIST_SOURCE).extents[0];

    fill(source, source_rows, &spec, &spec.from, &spec.from, 0);
    memset(target, untouched, room);
    CHECK(ouro_redist_execute(plan, source, 0, target, to.extents[0] + 2) == OURO_REDIST_SUCCESS);
    const int64_t owned = fill(expected, to.extents[0] + 2, &spec, &spec.to, &spec.to, 0);
    CHECK(owned == to.extents[0] * to.extents[1]);
    CHECK(memcmp(target, expected, room) == 0);

    fill(source, source_rows + 1, &spec, &spec.from, &spec.from, 1);
    memset(target, untouched, room);
    CHECK(ouro_redist_start(plan, source, source_rows + 1, owned > 0 ? target : NULL, 0) == OURO_REDIST_SUCCESS);
    memset(source, 0, room);
    const int64_t kept = fill(expected, to.extents[0], &spec, &spec.to, &spec.from, 1);
    CHECK(memcmp(target, expected, room) == 0);
    CHECK(area(plan, OURO_REDIST_KEPT) == kept && area(plan, OURO_REDIST_RECEIVED) == owned - kept);
    CHECK(ouro_redist_finish(plan) == OURO_REDIST_SUCCESS);
    fill(expected, to.extents[0], &spec, &spec.to, &spec.to, 1);
    CHECK(memcmp(target, expected, room) == 0);
    ouro_redist_free(plan);
}

static void random_case(void) {
    int from_ranks[max_ranks] = {0}, to_ranks[max_ranks] = {0};
    ouro_redist_spec spec = {.dimensions = up_to(2), .schedule = case_number % 5, .keep = case_number % 3};
    spec.element_bytes = up_to(12);
    spec.elements[0] = up_to(spec.dimensions == 1 ? 900 : 30);
    spec.elements[1] = spec.dimensions == 1 ? 1 : up_to(30);
    spec.keep_index = up_to((int)(spec.elements[0] * spec.elements[1])) - 1;
    if (spec.keep != OURO_REDIST_KEEP_ELEMENT && up_to(20) == 1) spec.elements[0] = 0;
    random_layout(&spec.from, spec.dimensions, from_ranks);
    random_layout(&spec.to, spec.dimensions, to_ranks);
    for (int axis = 0; axis < spec.dimensions && spec.schedule == OURO_REDIST_WALKER; ++axis) {
        spec.to.block[axis] = spec.from.block[axis] * up_to(4);
    }
    one_plan_puts_every_element_in_place_both_ways(spec);
}

static const ouro_redist_spec sound = {
    .dimensions = 1, .elements = {120}, .element_bytes = 8, .from = {{3}, {4}}, .to = {{5}, {4}}};

#define CHECK_REFUSED(change, code)                                        \
    do {                                                                   \
        ouro_redist_spec spec = sound;                                     \
        ouro_redist_plan* plan = (ouro_redist_plan*)&spec;                 \
        change;                                                            \
        CHECK(ouro_redist_create(&spec, MPI_COMM_WORLD, &plan) == (code)); \
        CHECK(plan == NULL);                                               \
    } while (0)

static void a_bad_spec_gives_every_rank_the_same_code(void) {
    const int repeated[] = {0, 1, 1, 2};
    CHECK_REFUSED(spec.to.block[0] = 0, OURO_REDIST_ERR_BLOCK);
    CHECK_REFUSED(spec.from.block[0] = rank == 2 ? 0 : 3, OURO_REDIST_ERR_BLOCK);
    CHECK_REFUSED(spec.from.grid[0] = 0, OURO_REDIST_ERR_GRID);
    CHECK_REFUSED(spec.to.grid[0] = rank_count + 1, OURO_REDIST_ERR_RANKS);
    CHECK_REFUSED(spec.to.ranks = repeated, OURO_REDIST_ERR_RANKS);
    CHECK_REFUSED(spec.elements[0] = INT64_MAX, OURO_REDIST_ERR_SIZE);
    CHECK_REFUSED(spec.elements[0] = INT64_C(1) << 58, OURO_REDIST_ERR_SIZE);
#ifndef __SANITIZE_ADDRESS__ /* Its `new` ends the program, where the usual one throws. */
    CHECK_REFUSED(spec.elements[0] = INT64_C(1) << 56, OURO_REDIST_ERR_MEMORY);
#endif
    CHECK_REFUSED((spec.keep = OURO_REDIST_KEEP_ELEMENT, spec.keep_index = 120), OURO_REDIST_ERR_INDEX);
    CHECK_REFUSED(spec.schedule = OURO_REDIST_WALKER, OURO_REDIST_ERR_SCHEDULE);
    CHECK_REFUSED(spec.dimensions = 3, OURO_REDIST_ERR_ARGUMENT);
    CHECK_REFUSED(spec.elements[0] = 120 + rank, OURO_REDIST_ERR_MISMATCH);
}

static void a_missing_array_or_a_call_out_of_turn_hangs_nobody_and_writes_nothing(void) {
    ouro_redist_plan* plan;
    CHECK(ouro_redist_create(&sound, MPI_COMM_WORLD, &plan) == OURO_REDIST_SUCCESS);
    memset(target, untouched, room);
    memset(expected, untouched, room);
    const int code = ouro_redist_execute(plan, rank == 1 ? NULL : source, 0, target, 0);
    CHECK(code == (rank == 1 ? OURO_REDIST_ERR_ARGUMENT : rank < 4 ? OURO_REDIST_ERR_PEER : OURO_REDIST_SUCCESS));
    CHECK(ouro_redist_finish(plan) == OURO_REDIST_ERR_STATE);
    CHECK(memcmp(target, expected, room) == 0);
    CHECK(ouro_redist_start(plan, source, 0, target, 0) == OURO_REDIST_SUCCESS);
    CHECK(ouro_redist_execute(plan, source, 0, target, 0) == OURO_REDIST_ERR_STATE);
    ouro_redist_free(plan);
}

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
    CHECK(argc == 2 && rank_count >= 4 && rank_count <= max_ranks);
    for (; case_number < atoi(argv[1]); ++case_number) random_case();
    a_bad_spec_gives_every_rank_the_same_code();
    a_missing_array_or_a_call_out_of_turn_hangs_nobody_and_writes_nothing();
    if (rank == 0) printf("%d cases passed\n", case_number);
    MPI_Finalize();
    return 0;
}
