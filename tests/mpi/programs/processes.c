/* Scenes in which a rank uses what a process has. It starts threads, so its time is measured. */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/times.h>
#include <unistd.h>

static int rank;

static void* call_mpi(void* nothing) {
    MPI_Barrier(MPI_COMM_SELF);
    return nothing;
}

static void* idle(void* nothing) {
    return nothing;
}

static void run_thread(void* (*body)(void*)) {
    pthread_t thread;
    pthread_create(&thread, NULL, body, NULL);
    pthread_join(thread, NULL);
}

static void log_in_own_folder(void) {
    char name[16];
    snprintf(name, sizeof name, "rank%d", rank);
    if (mkdir(name, 0777) != 0 || chdir(name) != 0) abort();
    dup2(open("log", O_WRONLY | O_CREAT, 0666), STDOUT_FILENO);
    MPI_Barrier(MPI_COMM_WORLD);
    printf("%d\n", getpid());
}

static void show_cpu_clocks(void) {
    struct rusage usage;
    struct tms used;
    sleep(3);
    getrusage(RUSAGE_SELF, &usage);
    times(&used);
    printf("%ld %ld\n", (long)usage.ru_utime.tv_sec, (long)used.tms_utime / sysconf(_SC_CLK_TCK));
}

/* Rank 0 waits for a message, and rank 1 for a signal. */
static void wait_to_be_killed(void) {
    FILE* numbers = fopen(rank == 0 ? "pid0" : "pid1", "w");
    fprintf(numbers, "%d\n", getpid());
    fclose(numbers);
    if (rank == 1) pause();
    MPI_Barrier(MPI_COMM_WORLD);
}

static void end_in_turn(void) {
    if (rank == 1) sleep(1), fclose(fopen("written", "w"));
    MPI_Finalize();
    if (rank == 0) errx(0, access("written", F_OK) == 0 ? "the file is there" : "the file is missing");
    sleep(1);
    puts("rank 1 goes on");
    exit(7);
}

#define IS(name) (strcmp(argv[1], name) == 0)

int main(int argc, char** argv) {
    int flag = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (IS("folder")) log_in_own_folder();
    if (IS("clocks")) show_cpu_clocks();
    if (IS("wait")) wait_to_be_killed();
    if (IS("end")) end_in_turn();
    if (IS("idle-thread")) run_thread(idle);
    if (IS("calling-thread") && rank == 1) run_thread(call_mpi);
    if (IS("lacking")) MPI_Open_port(MPI_INFO_NULL, argv[0]);
    while (IS("forever")) flag = !flag;
    return MPI_Finalize();
}
