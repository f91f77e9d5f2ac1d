/* Rank 2 spends far longer in a library than the others do. */
#include "planted.h"

void solve(long turns);

int main(int argc, char** argv) {
    start(argc, argv);
    solve(rank == 2 ? 20000000 : 1000);
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
