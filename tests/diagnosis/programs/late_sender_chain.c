/* Rank 0 is late. Ranks 1, 2 and 3 pass its message on, and all the others wait for rank 3. */
#include "planted.h"

static void prepare(void) {
    WORK(part_of(5 * usual, 0)); /* planted */
}

static void inspect(void) {
    WORK(usual / 10);
}

static void consume(void) {
    WORK(2 * usual);
}

int main(int argc, char** argv) {
    start(argc, argv);
    for (int step = 0; step < steps; ++step) {
        int token = step;
        prepare();
        if (rank > 0) MPI_Recv(&token, 1, MPI_INT, rank < 4 ? rank - 1 : 3, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        inspect();
        if (rank < 3) MPI_Send(&token, 1, MPI_INT, rank + 1, 0, MPI_COMM_WORLD);
        for (int next = 4; rank == 3 && next < ranks; ++next) MPI_Send(&token, 1, MPI_INT, next, 0, MPI_COMM_WORLD);
        consume();
    }
    return MPI_Finalize();
}
