/* Functions of the C library that keep state between calls, with that state in the rank's own globals. */
#include <stdlib.h>
#include <string.h>

#include "shim.h"

static struct random_data* own_generator(void) {
    static struct random_data generator;
    static int32_t state[32]; /* The size of the library's own, so that the numbers are the same. */
    if (generator.state == NULL) initstate_r(1, (char*)state, sizeof state, &generator);
    return &generator;
}

REPLACE(random, long, own_random, (void)) {
    int32_t number;
    random_r(own_generator(), &number);
    return number;
}

REPLACE(rand, int, own_rand, (void)) {
    int32_t number;
    random_r(own_generator(), &number);
    return number;
}

REPLACE(srandom, void, own_srandom, (unsigned seed)) {
    srandom_r(seed, own_generator());
}

REPLACE(srand, void, own_srand, (unsigned seed)) {
    srandom_r(seed, own_generator());
}

/* A state's array starts one word before its numbers. */
REPLACE(initstate, char*, own_initstate, (unsigned seed, char* state, size_t bytes)) {
    char* before = (char*)(own_generator()->state - 1);
    return initstate_r(seed, state, bytes, own_generator()) == 0 ? before : NULL;
}

REPLACE(setstate, char*, own_setstate, (char* state)) {
    char* before = (char*)(own_generator()->state - 1);
    return setstate_r(state, own_generator()) == 0 ? before : NULL;
}

static struct drand48_data generator48;

REPLACE(drand48, double, own_drand48, (void)) {
    double number;
    drand48_r(&generator48, &number);
    return number;
}

REPLACE(lrand48, long, own_lrand48, (void)) {
    long number;
    lrand48_r(&generator48, &number);
    return number;
}

REPLACE(mrand48, long, own_mrand48, (void)) {
    long number;
    mrand48_r(&generator48, &number);
    return number;
}

REPLACE(srand48, void, own_srand48, (long seed)) {
    srand48_r(seed, &generator48);
}

REPLACE(seed48, unsigned short*, own_seed48, (unsigned short seed[3])) {
    seed48_r(seed, &generator48);
    return generator48.__old_x;
}

REPLACE(strtok, char*, own_strtok, (char* text, const char* separators)) {
    static char* rest;
    return strtok_r(text, separators, &rest);
}

REPLACEMENT int own_optind __asm__("optind") = 1;
REPLACEMENT int own_opterr __asm__("opterr") = 1;
REPLACEMENT int own_optopt __asm__("optopt") = '?';
REPLACEMENT char* own_optarg __asm__("optarg") = NULL;

static int next_option(enum ouro_getopt_style style, int argc, char* const* argv, const char* letters,
                       const struct option* words, int* word_index) {
    const struct ouro_getopt_call call = {style,      argc,        argv,        letters,     words,
                                          word_index, &own_optind, &own_opterr, &own_optopt, &own_optarg};
    return ouro_rank_getopt(&call);
}

REPLACE(getopt, int, own_getopt, (int argc, char* const* argv, const char* letters)) {
    return next_option(ouro_getopt_short, argc, argv, letters, NULL, NULL);
}

REPLACE(__posix_getopt, int, own_posix_getopt, (int argc, char* const* argv, const char* letters)) {
    return next_option(ouro_getopt_short, argc, argv, letters, NULL, NULL);
}

REPLACE(getopt_long, int, own_getopt_long,
        (int argc, char* const* argv, const char* letters, const struct option* words, int* word_index)) {
    return next_option(ouro_getopt_long, argc, argv, letters, words, word_index);
}

REPLACE(getopt_long_only, int, own_getopt_long_only,
        (int argc, char* const* argv, const char* letters, const struct option* words, int* word_index)) {
    return next_option(ouro_getopt_long_only, argc, argv, letters, words, word_index);
}

REPLACE(freopen, FILE*, own_freopen, (const char* path, const char* mode, FILE* stream)) {
    return ouro_rank_reopen(path, mode, stream);
}

REPLACE(freopen64, FILE*, own_freopen64, (const char* path, const char* mode, FILE* stream)) {
    return ouro_rank_reopen(path, mode, stream);
}

/* Turning it off would tie std::cout to one stream for all ranks. */
REPLACE(_ZNSt8ios_base15sync_with_stdioEb, _Bool, stay_in_sync_with_stdio, (void)) {
    return 1;
}
