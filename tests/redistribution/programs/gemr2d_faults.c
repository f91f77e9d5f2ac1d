/* Calls pdgemr2d rightly on a 2x2 grid, and then with the fault that its argument names. */
#include <string.h>

#include "scalapack.h"

int main(int argc, char** argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const char* fault = argc > 1 ? argv[1] : "";
    int everyone = grid_context("Row", 2, 2), m = 8, ia = 1;
    const int first_row = grid_context("Row", 1, 2);
    Descriptor of_a = {1, everyone, {8, 8}, {2, 2}, {0, 0}, 4}, of_b = {1, everyone, {8, 8}, {4, 4}, {0, 0}, 4};
    double a[16] = {0}, b[16], *target = b;
    Cpdgemr2d(m, 8, a, ia, 1, &of_a, target, 1, 1, &of_b, everyone);

    if (strcmp(fault, "negative") == 0) m = -1;
    if (strcmp(fault, "outside") == 0) ia = 2;
    if (strcmp(fault, "block") == 0) of_b.block[1] = 0;
    if (strcmp(fault, "source") == 0) of_a.first_place[0] = 2;
    if (strcmp(fault, "no-grid") == 0) of_a.context = -1;
    if (strcmp(fault, "leading") == 0 && rank == 2) of_b.leading = 3;
    if (strcmp(fault, "null") == 0 && rank == 1) target = NULL;
    if (strcmp(fault, "mismatch") == 0 && rank == 3) of_a.block[0] = 4;
    if (strcmp(fault, "absent") == 0 && rank == 3) of_b.context = -1;
    if (strcmp(fault, "context") == 0) everyone = first_row;
    if (everyone >= 0) {
        Cpdgemr2d(m, 8, a, ia, 1, &of_a, target, 1, 1, &of_b, everyone);
        puts("returned");
    }
    return MPI_Finalize();
}
