// Core 0 loads `work` into the other cores' RAMs. They count primes, and it checks their sum against a sieve.
#include <stdint.h>

enum { workers = 4, limit = 200, node_shift = 24 };

struct controller {
    uint32_t console, exit, from, words, load;
};
#define CONTROLLER ((volatile struct controller*)(5 << node_shift))
// In node 0's RAM, between its program and its stack: each worker's count, or -1.
#define COUNTS ((volatile int*)0x1000)

extern char work_begin[], work_end[];

// It runs at the start of any RAM, so it calls nothing and names no variable.
__attribute__((section(".work"), used)) static void work(void) {
    const int worker = (int)((uintptr_t)__builtin_frame_address(0) >> node_shift) - 1;
    int count = 0;
    for (int number = worker * limit / workers; number < (worker + 1) * limit / workers; ++number) {
        int divisor = 2;
        while (divisor * divisor <= number && number % divisor != 0) ++divisor;
        count += number > 1 && divisor * divisor > number;
    }
    COUNTS[worker] = count;
    for (;;) __asm__("ebreak");
}

static void print(const char* text) {
    while (*text != '\0') CONTROLLER->console = *text++;
}

static void print_number(int number) {
    if (number >= 10) print_number(number / 10);
    CONTROLLER->console = '0' + number % 10;
}

static int sieve(void) {
    volatile char is_composite[limit];
    int count = 0;
    for (int number = 2; number < limit; ++number) is_composite[number] = 0;
    for (int number = 2; number < limit; ++number) {
        if (is_composite[number]) continue;
        ++count;
        for (int multiple = number * number; multiple < limit; multiple += number) is_composite[multiple] = 1;
    }
    return count;
}

__attribute__((section(".boot"))) void boot(void) {
    for (int worker = 0; worker < workers; ++worker) COUNTS[worker] = -1;
    CONTROLLER->from = (uintptr_t)work_begin;
    CONTROLLER->words = (work_end - work_begin) / 4;
    CONTROLLER->load = ((1 << workers) - 1) << 1;

    const int expected = sieve();
    int primes = 0;
    for (int worker = 0; worker < workers; ++worker) {
        while (COUNTS[worker] < 0) continue;
        primes += COUNTS[worker];
    }
    print_number(workers);
    print(" cores found ");
    print_number(primes);
    print(" primes below ");
    print_number(limit);
    print(primes == expected ? ", as the sieve does\n" : ", but the sieve does not\n");
    CONTROLLER->exit = primes != expected;
    for (;;) __asm__("ebreak");
}
