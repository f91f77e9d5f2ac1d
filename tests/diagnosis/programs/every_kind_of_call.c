/* Six ranks use each way of sending and receiving, on communicators that number them differently. */
#include "planted.h"

static char out[20000], in[2][20000];

static void shift(MPI_Comm comm, int size, int place) {
    const int next = (place + 1) % size, previous = (place + size - 1) % size;
    MPI_Request requests[4];
    MPI_Irecv(in[0], sizeof out, MPI_CHAR, previous, 1, comm, &requests[0]);
    MPI_Irecv(in[1], sizeof out, MPI_CHAR, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &requests[1]);
    MPI_Isend(out, sizeof out, MPI_CHAR, next, 1, comm, &requests[2]);
    MPI_Issend(out, 7, MPI_CHAR, next, 2, comm, &requests[3]);
    for (int request = 3; request >= 0; --request) MPI_Wait(&requests[request], MPI_STATUS_IGNORE);
    MPI_Barrier(comm);

    MPI_Recv_init(in[0], 9, MPI_CHAR, previous, 3, comm, &requests[0]);
    MPI_Send_init(out, 9, MPI_CHAR, next, 3, comm, &requests[1]);
    for (int round = 0; round < 20; ++round) {
        MPI_Startall(2, requests);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
    MPI_Sendrecv(out, 0, MPI_CHAR, next, 4, in[0], 0, MPI_CHAR, previous, 4, comm, MPI_STATUS_IGNORE);
    MPI_Send(out, 1, MPI_CHAR, MPI_PROC_NULL, 5, comm);

    MPI_Message message;
    MPI_Send(out, 11, MPI_CHAR, next, 6, comm);
    MPI_Mprobe(previous, 6, comm, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in[0], 11, MPI_CHAR, &message, MPI_STATUS_IGNORE);

    MPI_Irecv(in[0], 1, MPI_CHAR, previous, 7, comm, &requests[0]);
    MPI_Cancel(&requests[0]);
    MPI_Ibcast(in[1], 100, MPI_CHAR, size - 1, comm, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    MPI_Alltoall(out, 50, MPI_CHAR, in[0], 50, MPI_CHAR, comm);
}

int main(int argc, char** argv) {
    start(argc, argv);
    MPI_Comm half, between;
    int place;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &half);
    MPI_Comm_rank(half, &place);
    shift(MPI_COMM_WORLD, ranks, rank);
    shift(half, ranks / 2, place);
    shift(MPI_COMM_SELF, 1, 0);

    MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, ranks - 1 - rank % 2, 8, &between);
    MPI_Sendrecv(out, 13, MPI_CHAR, place, 9, in[0], 13, MPI_CHAR, place, 9, between, MPI_STATUS_IGNORE);
    const int root_here = place == 1 ? MPI_ROOT : MPI_PROC_NULL;
    MPI_Bcast(in[0], 5, MPI_CHAR, rank % 2 == 0 ? root_here : 1, between);

    MPI_Request freed;
    MPI_Isend(out, 3, MPI_CHAR, place, 10, between, &freed);
    MPI_Request_free(&freed);
    MPI_Recv(in[0], 3, MPI_CHAR, place, 10, between, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}
