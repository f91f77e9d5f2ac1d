/* One rank has more to refine. Relaxing takes longer in all, but is even. */
#include "planted.h"

static void relax(void) {
    WORK(3 * usual);
}

static void refine(void) {
    WORK(usual + part_of(4 * usual, 5)); /* planted */
}

int main(int argc, char** argv) {
    start(argc, argv);
    for (int step = 0; step < steps; ++step) {
        double error = 1;
        relax();
        refine();
        MPI_Allreduce(MPI_IN_PLACE, &error, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
