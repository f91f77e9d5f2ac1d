/* Programs from the wrappers of Ouro 0.1 load this as libouro_mpi.so. */
#include <stdio.h>
#include <unistd.h>

__attribute__((constructor)) static void ask_for_rebuilding(int argc, char** argv) {
    fprintf(stderr,
            "ouro: %s was built by an earlier Ouro; rebuild it, and its objects, with ouro-mpicc or ouro-mpicxx\n",
            argc > 0 ? argv[0] : "the program");
    _exit(2);
}
