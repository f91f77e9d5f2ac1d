/* Rank 1 works while it holds a lock that rank 2 wants, and rank 0 waits at a fence. */
#include "planted.h"

static void update(void) {
    WORK(rank == 1 ? 20 * usual : 0);
}

int main(int argc, char** argv) {
    int value = 0;
    MPI_Win window;
    start(argc, argv);
    MPI_Win_create(&value, sizeof value, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    if (rank == 1) MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 2) MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
    update();
    if (rank > 0) MPI_Win_unlock(0, window);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
    return MPI_Finalize();
}
