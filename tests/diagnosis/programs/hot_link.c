/* On a ring of 16, four streams cross the link from node 3 to node 4. Fixed, each has a link to itself. */
#include "planted.h"

int main(int argc, char** argv) {
    static char block[24000];
    start(argc, argv);
    const int partner = fixed ? rank ^ 1 : 7 - rank;
    for (int step = 0; step < 3; ++step) {
        WORK(usual / 4);
        if (rank < 8 && rank < partner) MPI_Send(block, sizeof block, MPI_CHAR, partner, 0, MPI_COMM_WORLD);
        if (rank < 8 && rank > partner) {
            MPI_Recv(block, sizeof block, MPI_CHAR, partner, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
        MPI_Barrier(MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
