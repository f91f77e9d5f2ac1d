/* Options of the bundled workloads. Every rank reads them, and rank 0 speaks for all. */
#ifndef OURO_WORKLOAD_ARGUMENTS_H
#define OURO_WORKLOAD_ARGUMENTS_H

#include <getopt.h>
#include <mpi.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Sets `number`, or else `text`. Their values at the start are the defaults. */
typedef struct {
    const char* name;
    const char* help;
    int* number;
    int least, most;
    const char** text;
} Argument;

static inline int world_rank(void) {
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

/* Called by all ranks alike. */
__attribute__((noreturn, format(printf, 1, 2))) static inline void refuse(const char* format, ...) {
    if (world_rank() == 0) {
        va_list values;
        va_start(values, format);
        fputs("ouro: ", stderr);
        vfprintf(stderr, format, values);
        va_end(values);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    exit(2);
}

static inline void print_help(const char* program, const Argument* arguments, int count) {
    printf("Options of %s:\n", program);
    for (const Argument* argument = arguments; argument < arguments + count; ++argument) {
        printf("  --%-14s %s", argument->name, argument->help);
        argument->number != NULL ? printf(" (%d)\n", *argument->number) : printf(" (%s)\n", *argument->text);
    }
}

static inline void set_argument(const char* program, const Argument* argument, const char* typed) {
    if (argument->number == NULL) {
        *argument->text = typed;
        return;
    }
    char* end;
    const long value = strtol(typed, &end, 10);
    if (end == typed || *end != '\0' || value < argument->least || value > argument->most) {
        refuse("%s: --%s takes a whole number from %d to %d\n", program, argument->name, argument->least,
               argument->most);
    }
    *argument->number = (int)value;
}

static inline void read_arguments(const char* program, int argc, char** argv, const Argument* arguments, int count) {
    struct option options[count + 2];
    for (int i = 0; i < count; ++i) options[i] = (struct option){arguments[i].name, required_argument, NULL, i + 2};
    options[count] = (struct option){"help", no_argument, NULL, 'h'};
    options[count + 1] = (struct option){0};
    for (int found; (found = getopt_long(argc, argv, "+:", options, NULL)) != -1;) {
        if (found == 'h') {
            if (world_rank() == 0) print_help(program, arguments, count);
            MPI_Finalize();
            exit(0);
        }
        if (found == ':') refuse("%s: %s needs a value\n", program, argv[optind - 1]);
        if (found == '?') refuse("%s: unknown option; --help lists them\n", program);
        set_argument(program, &arguments[found - 2], optarg);
    }
    if (optind < argc) refuse("%s: %s is not an option; --help lists them\n", program, argv[optind]);
}

#endif
