/* What a program's shim and the simulator know of each other. Programs keep their shim, so add but never change. */
#pragma once

#include <getopt.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OURO_PROGRAM_SECTION ".ouro_program"

enum {
    ouro_program_format = 1,
    ouro_bytes_per_block = 16 /* Copying so many costs as much as a basic block. */
};

/* Alone in its section, where the loader finds it even in a stripped file. */
struct ouro_program {
    int64_t format;
    int (*main)(int, char**, char**);
    int64_t blocks_to_tick; /* Counts down; at 0 or less the shim calls ouro_rank_tick. */
};

enum ouro_getopt_style { ouro_getopt_short, ouro_getopt_long, ouro_getopt_long_only };

/* A call of getopt or its kin, with the rank's own copies of their variables. */
struct ouro_getopt_call {
    enum ouro_getopt_style style;
    int argc;
    char* const* argv;
    const char* letters;
    const struct option* words;
    int* word_index;
    int* next;
    int* complain;
    int* letter;
    char** argument;
};

void ouro_rank_tick(const void* program_counter);
int ouro_rank_init(int required, int* provided);
void ouro_rank_at_exit(void (*handler)(void*), void* argument);
__attribute__((noreturn)) void ouro_rank_exit(int code, int run_handlers);
__attribute__((noreturn)) void ouro_rank_refuse_thread(void);
/* Simulated time, since the run's start or, with `calendar`, since 1970. */
int64_t ouro_rank_nanoseconds(int calendar);
void ouro_rank_sleep(double seconds);
FILE* ouro_rank_reopen(const char* path, const char* mode, FILE* stream);
int ouro_rank_getopt(const struct ouro_getopt_call* call);

#ifdef __cplusplus
}
#endif
