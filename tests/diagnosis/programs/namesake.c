/* Linked beside unbalanced_function.c: a function of the same name as its own, which holds up another rank. */
#include "planted.h"

__attribute__((noinline)) static void refine(void) {
    WORK(rank == 2 ? 10 * usual : 0);
}

/* The linker's --wrap sends the program's MPI_Finalize here. */
int __real_MPI_Finalize(void);
int __wrap_MPI_Finalize(void) {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    refine();
    return __real_MPI_Finalize();
}
