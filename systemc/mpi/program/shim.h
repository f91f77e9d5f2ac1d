#pragma once

#include "rank_interface.h"

/* Takes the place of a library's function inside this program alone, unless the program has its own. */
#define REPLACEMENT __attribute__((weak, visibility("hidden")))

/* Defines `function` under the library's name `symbol`, free of what the library's headers declare for that name. */
#define REPLACE(symbol, result, function, parameters)        \
    REPLACEMENT result function parameters __asm__(#symbol); \
    result function parameters
