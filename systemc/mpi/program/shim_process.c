/* A rank's start and end, and the count of its work. */
#include <string.h>

#include "shim.h"

int main(int, char**, char**);

static struct ouro_program program
    __attribute__((section(OURO_PROGRAM_SECTION), used, retain)) = {ouro_program_format, main, INT64_MAX};

/* Every MPI program calls one of these two, so defining them here draws the shim out of its archive. */
int MPI_Init(int* argc, char*** argv) {
    (void)argc, (void)argv;
    return ouro_rank_init(0, NULL);
}

int MPI_Init_thread(int* argc, char*** argv, int required, int* provided) {
    (void)argc, (void)argv;
    return ouro_rank_init(required, provided);
}

static inline void count_blocks(size_t blocks, const void* program_counter) {
    program.blocks_to_tick -= (int64_t)blocks;
    if (program.blocks_to_tick <= 0) ouro_rank_tick(program_counter);
}

/* The compiler calls this in every basic block. */
void __sanitizer_cov_trace_pc(void) {
    count_blocks(1, __builtin_return_address(0));
}

/* The C library's checking variants are the same functions under names that are not replaced. */
void* library_memcpy(void*, const void*, size_t, size_t) __asm__("__memcpy_chk");
void* library_memmove(void*, const void*, size_t, size_t) __asm__("__memmove_chk");
void* library_memset(void*, int, size_t, size_t) __asm__("__memset_chk");
int library_memcmp(const void*, const void*, size_t) __asm__("bcmp");

REPLACE(memcpy, void*, counted_memcpy, (void* to, const void* from, size_t bytes)) {
    count_blocks(bytes / ouro_bytes_per_block, __builtin_return_address(0));
    return library_memcpy(to, from, bytes, bytes);
}

REPLACE(memmove, void*, counted_memmove, (void* to, const void* from, size_t bytes)) {
    count_blocks(bytes / ouro_bytes_per_block, __builtin_return_address(0));
    return library_memmove(to, from, bytes, bytes);
}

REPLACE(memset, void*, counted_memset, (void* to, int value, size_t bytes)) {
    count_blocks(bytes / ouro_bytes_per_block, __builtin_return_address(0));
    return library_memset(to, value, bytes, bytes);
}

REPLACE(memcmp, int, counted_memcmp, (const void* one, const void* other, size_t bytes)) {
    count_blocks(bytes / ouro_bytes_per_block, __builtin_return_address(0));
    return library_memcmp(one, other, bytes);
}

REPLACE(exit, void, rank_exit, (int code)) {
    ouro_rank_exit(code, 1);
}

REPLACE(_exit, void, rank_exit_at_once, (int code)) {
    ouro_rank_exit(code, 0);
}

REPLACE(_Exit, void, rank_c_exit_at_once, (int code)) {
    ouro_rank_exit(code, 0);
}

REPLACE(quick_exit, void, rank_quick_exit, (int code)) {
    ouro_rank_exit(code, 0);
}

/* Behind `atexit` and the destructors of static objects. */
REPLACE(__cxa_atexit, int, rank_at_exit, (void (*handler)(void*), void* argument)) {
    ouro_rank_at_exit(handler, argument);
    return 0;
}

REPLACE(__cxa_thread_atexit, int, rank_at_thread_exit, (void (*handler)(void*), void* argument)) {
    ouro_rank_at_exit(handler, argument);
    return 0;
}

REPLACE(pthread_create, void, refuse_posix_thread, (void)) {
    ouro_rank_refuse_thread();
}

REPLACE(thrd_create, void, refuse_c_thread, (void)) {
    ouro_rank_refuse_thread();
}

REPLACE(_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE, void, refuse_std_thread,
        (void)) {
    ouro_rank_refuse_thread();
}
