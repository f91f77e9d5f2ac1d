/* Unlike pieces of computing, to hold counted time against valgrind's instructions. Usage: kernels [NAME TURNS] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef WITHOUT_MPI
#include <mpi.h>
#endif

enum { length = 1024, side = 24 };

static double a[length], b[length], c[length];
static int keys[length], sorted[length];
static volatile double sink;
static volatile size_t bytes = sizeof a;

static void triad(void) {
    for (int i = 0; i < length; ++i) a[i] = b[i] + 3 * c[i];
}

static void polynomial(void) {
    for (int i = 0; i < length; ++i) {
        const double x = b[i];
        a[i] = (((((((c[i] * x + 1) * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8;
    }
}

static void filter(void) {
    int kept = 0;
    for (int i = 0; i < length; ++i) {
        if (keys[i] % 3 == 0) a[kept++] = b[i];
    }
    sink = kept;
}

static void product(void) {
    for (int row = 0; row < side; ++row) {
        for (int inner = 0; inner < side; ++inner) {
            for (int column = 0; column < side; ++column)
                a[row * side + column] += b[row * side + inner] * c[inner * side + column];
        }
    }
}

static void powers(void) {
    for (int i = 0; i < length; ++i) a[i] = pow(b[i], 1.7) * exp(c[i]) + log(c[i]);
}

static void angles(void) {
    for (int i = 0; i < length; ++i) a[i] = sin(9 * b[i]) * atan2(b[i], c[i]) + cos(c[i]);
}

static void roots(void) {
    for (int i = 0; i < length; ++i) a[i] = sqrt(b[i]) + cbrt(c[i]) + tanhf((float)b[i]);
}

static void copies(void) {
    memcpy(a, b, bytes);
    sink = memcmp(a, b, bytes) != 0;
}

static void clearing(void) {
    memset(a, 0, bytes);
    memset(sorted, 0, sizeof sorted);
    sink = a[keys[1]] + sorted[keys[2]];
}

static void chase(void) {
    int place = 0;
    for (int step = 0; step < length; ++step) place = keys[place];
    sink = place;
}

static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static void recursion(void) {
    sink = fibonacci(12 + keys[0] % 2);
}

static void insertion(void) {
    for (int next = 0; next < 100; ++next) {
        int place = next;
        for (; place > 0 && sorted[place - 1] > keys[next]; --place) sorted[place] = sorted[place - 1];
        sorted[place] = keys[next];
    }
    sink = sorted[50];
}

static void chance(void) {
    for (int i = 0; i < length; ++i) a[i] = drand48() + rand();
}

#define KERNEL(name) \
    { #name, name }
static const struct {
    const char* name;
    void (*run)(void);
} kernels[] = {KERNEL(triad),     KERNEL(polynomial), KERNEL(filter), KERNEL(product),  KERNEL(powers),
               KERNEL(angles),    KERNEL(roots),      KERNEL(copies), KERNEL(clearing), KERNEL(chase),
               KERNEL(recursion), KERNEL(insertion),  KERNEL(chance)};

int main(int argc, char** argv) {
#ifndef WITHOUT_MPI
    MPI_Init(&argc, &argv);
#endif
    for (int i = 0; i < length; ++i) {
        b[i] = 0.5 + i * 1e-3;
        c[i] = 0.3 + i * 1e-3;
        keys[i] = (i * 421 + 7) % length;
    }
    for (size_t kernel = 0; kernel < sizeof kernels / sizeof *kernels; ++kernel) {
        if (argc < 3) puts(kernels[kernel].name);
        if (argc < 3 || strcmp(argv[1], kernels[kernel].name) != 0) continue;
        for (int turn = atoi(argv[2]); turn > 0; --turn) kernels[kernel].run();
        printf("%g %g\n", a[7], sink);
    }
#ifndef WITHOUT_MPI
    MPI_Finalize();
#endif
    return 0;
}
