/* Neighbours on a periodic grid swap a long message. Usage: halo REORDER SIDE ... */
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char** argv) {
    static char sent[1000], got[6 * sizeof sent];
    int sides[3], periodic[3] = {1, 1, 1};
    MPI_Comm grid;
    MPI_Init(&argc, &argv);
    for (int axis = 0; axis < argc - 2; ++axis) sides[axis] = atoi(argv[2 + axis]);
    MPI_Cart_create(MPI_COMM_WORLD, argc - 2, sides, periodic, atoi(argv[1]), &grid);
    MPI_Neighbor_allgather(sent, sizeof sent, MPI_CHAR, got, sizeof sent, MPI_CHAR, grid);
    return MPI_Finalize();
}
