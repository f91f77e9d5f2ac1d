// Turns MPI's errors into exceptions, as C++ programs do, and goes on after one.
#include <mpi.h>

struct Refused {};

static void refuse(MPI_Comm* /*comm*/, int* /*code*/, ...) {
    throw Refused();
}

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    MPI_Comm_create_errhandler(refuse, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    try {
        MPI_Send(&argc, -1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    } catch (const Refused&) {
        MPI_Sendrecv_replace(&argc, 1, MPI_INT, 0, 0, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}
