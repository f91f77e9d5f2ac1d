/* Heat spreading over a periodic plate: Jacobi steps of a 5-point stencil, on a 2-D grid of ranks.
 * Usage: stencil [SIDE [STEPS]], where each rank has SIDE x SIDE cells. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { longest_side = 4096, most_steps = 100000000 };

/* A rank's cells, inside a border of its neighbours'. */
struct tile {
    int side;
    int width;
    double* now;
    double* next;
    MPI_Comm grid;
    MPI_Datatype column;
    int north, south, west, east;
};

static double* cell(const struct tile* tile, int row, int column) {
    return &tile->now[row * tile->width + column];
}

/* The same for any number of ranks, given the place on the whole plate. */
static double first_heat(long row, long column) {
    return (double)((row * 7 + column * 13) % 17);
}

static struct tile make_tile(int side) {
    struct tile tile = {.side = side, .width = side + 2};
    tile.now = calloc((size_t)tile.width * tile.width, sizeof(double));
    tile.next = calloc((size_t)tile.width * tile.width, sizeof(double));
    if (tile.now == NULL || tile.next == NULL) MPI_Abort(MPI_COMM_WORLD, 1);

    int ranks, sides[2] = {0, 0}, periodic[2] = {1, 1}, place[2];
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Dims_create(ranks, 2, sides);
    MPI_Cart_create(MPI_COMM_WORLD, 2, sides, periodic, 0, &tile.grid);
    MPI_Cart_get(tile.grid, 2, sides, periodic, place);
    MPI_Cart_shift(tile.grid, 0, 1, &tile.north, &tile.south);
    MPI_Cart_shift(tile.grid, 1, 1, &tile.west, &tile.east);
    MPI_Type_vector(side, 1, tile.width, MPI_DOUBLE, &tile.column);
    MPI_Type_commit(&tile.column);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            *cell(&tile, row + 1, column + 1) = first_heat((long)place[0] * side + row, (long)place[1] * side + column);
        }
    }
    return tile;
}

static void exchange_borders(const struct tile* tile) {
    enum { southward, northward, eastward, westward };
    const int side = tile->side;
    MPI_Request requests[8];
    MPI_Status statuses[8];
    MPI_Irecv(cell(tile, 0, 1), side, MPI_DOUBLE, tile->north, southward, tile->grid, &requests[0]);
    MPI_Irecv(cell(tile, side + 1, 1), side, MPI_DOUBLE, tile->south, northward, tile->grid, &requests[1]);
    MPI_Irecv(cell(tile, 1, 0), 1, tile->column, tile->west, eastward, tile->grid, &requests[2]);
    MPI_Irecv(cell(tile, 1, side + 1), 1, tile->column, tile->east, westward, tile->grid, &requests[3]);
    MPI_Isend(cell(tile, side, 1), side, MPI_DOUBLE, tile->south, southward, tile->grid, &requests[4]);
    MPI_Isend(cell(tile, 1, 1), side, MPI_DOUBLE, tile->north, northward, tile->grid, &requests[5]);
    MPI_Isend(cell(tile, 1, side), 1, tile->column, tile->east, eastward, tile->grid, &requests[6]);
    MPI_Isend(cell(tile, 1, 1), 1, tile->column, tile->west, westward, tile->grid, &requests[7]);
    MPI_Waitall(8, requests, statuses);
}

static void relax(struct tile* tile) {
    for (int row = 1; row <= tile->side; ++row) {
        for (int column = 1; column <= tile->side; ++column) {
            const double* here = cell(tile, row, column);
            tile->next[here - tile->now] = (here[-tile->width] + here[tile->width] + here[-1] + here[1] + *here) / 5;
        }
    }
    double* relaxed = tile->next;
    tile->next = tile->now;
    tile->now = relaxed;
}

struct survey {
    double heat;
    double squares;
};

static struct survey survey_plate(const struct tile* tile) {
    double sums[2] = {0, 0};
    for (int row = 1; row <= tile->side; ++row) {
        for (int column = 1; column <= tile->side; ++column) {
            const double heat = *cell(tile, row, column);
            sums[0] += heat;
            sums[1] += heat * heat;
        }
    }
    MPI_Allreduce(MPI_IN_PLACE, sums, 2, MPI_DOUBLE, MPI_SUM, tile->grid);
    return (struct survey){sums[0], sums[1]};
}

/* 0 unless it is a whole number from 1 to `most`. */
static int parse_count(const char* text, long most) {
    char* end;
    const long count = strtol(text, &end, 10);
    return *end == '\0' && count > 0 && count <= most ? (int)count : 0;
}

/* Returns 0 if heat was neither made nor lost. */
static int simulate_plate(int rank, int side, int steps) {
    struct tile tile = make_tile(side);
    const struct survey first = survey_plate(&tile);
    for (int step = 1; step <= steps; ++step) {
        exchange_borders(&tile);
        relax(&tile);
    }
    const struct survey last = survey_plate(&tile);
    const int is_conserved = last.heat <= first.heat * (1 + 1e-9) && last.heat >= first.heat * (1 - 1e-9);
    if (rank == 0) {
        printf("stencil: %d steps, sum of squares from %.8g to %.8g, heat %s\n", steps, first.squares, last.squares,
               is_conserved ? "conserved" : "NOT conserved");
    }
    MPI_Type_free(&tile.column);
    MPI_Comm_free(&tile.grid);
    free(tile.now);
    free(tile.next);
    return !is_conserved;
}

int main(int argc, char** argv) {
    int rank, code = 2;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const int side = argc > 1 ? parse_count(argv[1], longest_side) : 32;
    const int steps = argc > 2 ? parse_count(argv[2], most_steps) : 20;
    if (side > 0 && steps > 0 && argc <= 3) {
        code = simulate_plate(rank, side, steps);
    } else if (rank == 0) {
        fprintf(stderr, "usage: stencil [SIDE [STEPS]], with a side of 1 to %d and 1 to %d steps\n", longest_side,
                most_steps);
    }
    MPI_Finalize();
    return code;
}
