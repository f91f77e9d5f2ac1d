/* As hot_link.c, but with bursts of short messages, which queue at their senders. */
#include "planted.h"

int main(int argc, char** argv) {
    static char piece[1000];
    start(argc, argv);
    const int partner = fixed ? rank ^ 1 : 7 - rank;
    for (int count = 0; rank < 8 && count < 60; ++count) {
        if (rank < partner) {
            MPI_Send(piece, sizeof piece, MPI_CHAR, partner, count, MPI_COMM_WORLD);
        } else {
            MPI_Recv(piece, sizeof piece, MPI_CHAR, partner, count, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
    }
    return MPI_Finalize();
}
