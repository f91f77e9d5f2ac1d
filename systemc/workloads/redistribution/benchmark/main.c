/* What `ouro redistribute` runs: it times schedules one after the other, and checks every element where it lands.
 *
 * Arguments, all numbers: rows columns element_bytes, then block and grid (rows, columns) of the source and of the
 * target, keep keep_index kept work schedules (a bit for each), X Y Z of the torus and, if X is not 0, each rank's
 * node. MPI_Pcontrol marks what is to be timed: each schedule's transfer and, with work, the transfer and then the
 * work, and the two overlapped. The exit code has the bit of each schedule that did not move or keep what it should. */
#include <ouro_redistribute.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { fixed_arguments = 20 };

typedef enum { transfer_alone, work_afterwards, work_overlapped, mode_count } Mode;

typedef struct {
    ouro_redist_spec spec;
    int64_t kept; /* Elements that should stay on their rank. */
    int64_t work; /* Rounds of arithmetic on each element. */
    ouro_redist_plan* plan;
    ouro_redist_part from, to;
    unsigned char *source, *target;
    uint64_t version; /* New for each transfer, so that none can pass on the data of the last. */
    volatile uint64_t digest;
} Benchmark;

static void* allocate(int64_t bytes) {
    void* memory = calloc((size_t)bytes + 1, 1);
    if (memory == NULL) MPI_Abort(MPI_COMM_WORLD, 1);
    return memory;
}

static void require(int code) {
    if (code == OURO_REDIST_SUCCESS) return;
    fprintf(stderr, "%s\n", ouro_redist_error_string(code));
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static uint64_t scrambled(uint64_t value) {
    return (value ^ value >> 29) * 0x9E3779B97F4A7C15U + 1;
}

static int64_t area(const int64_t extents[2]) {
    return extents[0] * extents[1];
}

/* Where a rank's element lies in the whole array. */
static void locate(const ouro_redist_layout* layout, const ouro_redist_part* part, int64_t local, int64_t at[2]) {
    const int64_t within[2] = {local % part->extents[0], local / part->extents[0]};
    for (int axis = 0; axis < 2; ++axis) {
        const int64_t block = layout->block[axis];
        at[axis] = (within[axis] / block * layout->grid[axis] + part->coordinates[axis]) * block + within[axis] % block;
    }
}

static void write_element(const Benchmark* bench, const int64_t at[2], unsigned char* element) {
    uint64_t value = scrambled(scrambled(bench->version) + (uint64_t)(at[0] + at[1] * bench->spec.elements[0]));
    for (int64_t byte = 0; byte < bench->spec.element_bytes; ++byte) {
        value = scrambled(value);
        element[byte] = (unsigned char)(value >> 56);
    }
}

static void fill_source(Benchmark* bench) {
    ++bench->version;
    for (int64_t local = 0, at[2]; local < area(bench->from.extents); ++local) {
        locate(&bench->spec.from, &bench->from, local, at);
        write_element(bench, at, bench->source + local * bench->spec.element_bytes);
    }
}

/* Counts, over all ranks, the elements that are right and those that their rank held before. */
static int target_is_right(const Benchmark* bench) {
    const ouro_redist_layout* from = &bench->spec.from;
    const int64_t bytes = bench->spec.element_bytes;
    unsigned char* expected = allocate(bytes);
    int64_t tally[2] = {0, 0};
    for (int64_t local = 0, at[2]; local < area(bench->to.extents); ++local) {
        locate(&bench->spec.to, &bench->to, local, at);
        write_element(bench, at, expected);
        tally[0] += at[0] < bench->spec.elements[0] && at[1] < bench->spec.elements[1] &&
                    memcmp(expected, bench->target + local * bytes, (size_t)bytes) == 0;
        tally[1] += at[0] / from->block[0] % from->grid[0] == bench->from.coordinates[0] &&
                    at[1] / from->block[1] % from->grid[1] == bench->from.coordinates[1];
    }
    free(expected);
    MPI_Allreduce(MPI_IN_PLACE, tally, 2, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
    return tally[0] == area(bench->spec.elements) && tally[1] == bench->kept;
}

static void work_on(const ouro_redist_tile* tile, void* context) {
    Benchmark* bench = context;
    for (int64_t column = tile->first[1]; column < tile->first[1] + tile->extents[1]; ++column) {
        for (int64_t row = tile->first[0]; row < tile->first[0] + tile->extents[0]; ++row) {
            uint64_t value = bench->target[(row + column * bench->to.extents[0]) * bench->spec.element_bytes];
            for (int64_t round = 0; round < bench->work; ++round) value = scrambled(value);
            bench->digest += value;
        }
    }
}

static double latest(double time) {
    MPI_Allreduce(MPI_IN_PLACE, &time, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return time;
}

/* Ranks leave a barrier at different times. Here they agree on an instant to come, and sleep until then. */
static void start_together(void) {
    const double last_in = latest(MPI_Wtime());
    const double last_out = latest(MPI_Wtime());
    const double start = last_out + 4 * (last_out - last_in);
    const int64_t nanoseconds = (int64_t)((start - MPI_Wtime()) * 1e9 + 0.5);
    if (nanoseconds > 0) nanosleep(&(struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000}, NULL);
}

static void transfer(Benchmark* bench, Mode mode) {
    start_together();
    MPI_Pcontrol(1);
    if (mode == transfer_alone) {
        require(ouro_redist_execute(bench->plan, bench->source, 0, bench->target, 0));
    } else {
        require(ouro_redist_start(bench->plan, bench->source, 0, bench->target, 0));
        if (mode == work_overlapped) ouro_redist_visit(bench->plan, OURO_REDIST_KEPT, work_on, bench);
        require(ouro_redist_finish(bench->plan));
        if (mode == work_afterwards) ouro_redist_visit(bench->plan, OURO_REDIST_KEPT, work_on, bench);
        ouro_redist_visit(bench->plan, OURO_REDIST_RECEIVED, work_on, bench);
    }
    MPI_Pcontrol(0);
    /* Ranks that are done must not take a shared core for their checks. */
    MPI_Barrier(MPI_COMM_WORLD);
}

/* Returns whether each transfer was right. */
static int measure(Benchmark* bench) {
    require(ouro_redist_create(&bench->spec, MPI_COMM_WORLD, &bench->plan));
    bench->from = ouro_redist_local_part(bench->plan, OURO_REDIST_SOURCE);
    bench->to = ouro_redist_local_part(bench->plan, OURO_REDIST_TARGET);
    bench->source = allocate(area(bench->from.extents) * bench->spec.element_bytes);
    bench->target = allocate(area(bench->to.extents) * bench->spec.element_bytes);
    int is_right = 1;
    for (Mode mode = transfer_alone; mode < (bench->work > 0 ? mode_count : work_afterwards); ++mode) {
        fill_source(bench);
        transfer(bench, mode);
        is_right &= target_is_right(bench);
    }
    free(bench->target);
    free(bench->source);
    ouro_redist_free(bench->plan);
    return is_right;
}

static int64_t next_number(char*** words) {
    return strtoll(*++*words, NULL, 10);
}

static void read_layout(char*** words, ouro_redist_layout* layout) {
    for (int axis = 0; axis < 2; ++axis) layout->block[axis] = next_number(words);
    for (int axis = 0; axis < 2; ++axis) layout->grid[axis] = (int)next_number(words);
}

int main(int argc, char** argv) {
    int rank, rank_count;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
    if (argc != fixed_arguments && argc != fixed_arguments + rank_count) {
        if (rank == 0) fputs("this program is run by `ouro redistribute`\n", stderr);
        MPI_Finalize();
        return 2;
    }

    Benchmark bench = {.spec.dimensions = 2};
    for (int axis = 0; axis < 2; ++axis) bench.spec.elements[axis] = next_number(&argv);
    bench.spec.element_bytes = next_number(&argv);
    read_layout(&argv, &bench.spec.from);
    read_layout(&argv, &bench.spec.to);
    bench.spec.keep = (int)next_number(&argv);
    bench.spec.keep_index = next_number(&argv);
    bench.kept = next_number(&argv);
    bench.work = next_number(&argv);
    const int64_t schedules = next_number(&argv);
    for (int axis = 0; axis < 3; ++axis) bench.spec.torus[axis] = (int)next_number(&argv);
    int* nodes = allocate(rank_count * (int64_t)sizeof(int));
    for (int other = 0; other < argc - fixed_arguments; ++other) nodes[other] = (int)next_number(&argv);
    bench.spec.nodes = nodes;

    int wrong_schedules = 0;
    for (; bench.spec.schedule <= OURO_REDIST_GUO; ++bench.spec.schedule) {
        const int bit = 1 << bench.spec.schedule;
        if ((schedules & bit) != 0 && !measure(&bench)) wrong_schedules |= bit;
    }
    free(nodes);
    MPI_Finalize();
    return wrong_schedules;
}
