/* Linked into every executable of a build with OURO_SANITIZE. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stddef.h>

/* A finding must not pass for a run that fails as a test expects. Leaks are not looked for: SystemC never unwinds the
 * stack of a thread that waits at the end, so what such a thread holds would count as lost. */
const char* __asan_default_options(void) {
    return "exitcode=99:detect_leaks=0";
}

const char* __ubsan_default_options(void) {
    return "exitcode=99:print_stacktrace=1";
}

/* SystemC 2.3.4 announces each switch of coroutines, but gives the main one no stack. */
void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom, size_t size) {
    static void (*announce)(void**, const void*, size_t);
    static void* main_bottom;
    static size_t main_size;
    if (announce == NULL) {
        announce = dlsym(RTLD_NEXT, __func__);
        pthread_attr_t attributes;
        pthread_getattr_np(pthread_self(), &attributes);
        pthread_attr_getstack(&attributes, &main_bottom, &main_size);
        pthread_attr_destroy(&attributes);
    }
    announce(fake_stack, bottom != NULL ? bottom : main_bottom, bottom != NULL ? size : main_size);
}

/* Nor does it announce the switch away from a thread that has ended. A yield does the same, and is announced. */
void yield_to(void* package, void* next) __asm__("_ZN7sc_core13sc_cor_pkg_qt5yieldEPNS_6sc_corE") __attribute__((weak));
void abort_to(void* package, void* next) __asm__("_ZN7sc_core13sc_cor_pkg_qt5abortEPNS_6sc_corE");
void abort_to(void* package, void* next) {
    yield_to(package, next);
}
