/* The root of each broadcast builds its table alone. */
#include "planted.h"

static void build_table(void) {
    WORK(part_of(3 * usual, 2)); /* planted */
}

static void look_up(void) {
    WORK(2 * usual);
}

int main(int argc, char** argv) {
    static double table[256];
    start(argc, argv);
    for (int step = 0; step < steps; ++step) {
        build_table();
        MPI_Bcast(table, 256, MPI_DOUBLE, 2, MPI_COMM_WORLD);
        look_up();
    }
    return MPI_Finalize();
}
