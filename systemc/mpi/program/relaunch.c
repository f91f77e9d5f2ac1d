/* Makes a program that is started by itself run as one rank of `ouro mpirun`. */
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* Only the simulator has it. */
extern const int ouro_is_simulator __attribute__((weak));

/* For a shared library that ouro-mpicc has built, so that it links. */
void __sanitizer_cov_trace_pc(void) {}

__attribute__((constructor)) static void relaunch(int argc, char** argv) {
    static Dl_info library;
    if (&ouro_is_simulator != NULL || !dladdr(&library, &library)) return;
    char ouro[PATH_MAX];
    const int folder_length = (int)(strrchr(library.dli_fname, '/') - library.dli_fname);
    snprintf(ouro, sizeof ouro, "%.*s/../bin/ouro", folder_length, library.dli_fname);

    char* const start[] = {ouro, "mpirun", "--quiet",
                           "-n", "1",      (char*)getauxval(AT_EXECFN)}; /* NOLINT(performance-no-int-to-ptr) */
    const size_t start_count = sizeof start / sizeof *start;
    char* words[start_count + argc];
    memcpy(words, start, sizeof start);
    memcpy(words + start_count, argv + 1, argc * sizeof *argv);
    execv(ouro, words);
    fprintf(stderr, "%s: cannot start %s: %s\n", argv[0], ouro, strerror(errno));
    _exit(2);
}
