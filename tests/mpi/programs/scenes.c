/* Short scenes, good and bad, chosen by the first argument. Tests find a line by the remark at its end. */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

static int rank, size, numbers[2];
static const char* scene;
static long amount;

static int is(const char* name) {
    return strcmp(scene, name) == 0;
}

static void compute(long turns) {
    for (volatile long done = 0; done < turns; done = done + 1) {
    }
}

static int use_stack(int depth) {
    volatile char frame[400000];
    frame[0] = 1;
    return depth == 0 ? 0 : use_stack(depth - 1) + frame[0];
}

/* Rank 1 goes wrong. */
static void play_fault(void) {
    int* volatile nowhere = NULL;
    if (is("crash")) *nowhere = 1;       /* crash */
    if (is("assert")) assert(rank == 0); /* assert */
    if (is("stack")) use_stack((int)amount);
    if (is("rank")) MPI_Send(numbers, 1, MPI_INT, size, 0, WORLD); /* rank */
    if (is("count")) MPI_Send(numbers, -3, MPI_INT, 0, 0, WORLD);
    if (is("type")) MPI_Send(numbers, 1, (MPI_Datatype)MPI_SUM, 0, 0, WORLD);
    if (is("truncate")) MPI_Sendrecv(numbers, 2, MPI_INT, 1, 0, &size, 1, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
    if (is("leave")) exit((int)amount);
    if (is("abort")) MPI_Abort(WORLD, (int)amount);
    if (is("null")) MPI_Ibarrier(WORLD, NULL);
    if (is("flag")) MPI_Iprobe(0, 0, WORLD, NULL, MPI_STATUS_IGNORE);
    if (is("buffer")) MPI_Send((void*)64, (int)amount, MPI_CHAR, 0, 0, WORLD); /* buffer */
    while (is("forever")) compute(1000);
}

static void play_deadlock(void) {
    int flag = 0;
    if (is("deadlock")) MPI_Recv(numbers, 1, MPI_INT, (rank + 1) % size, 0, WORLD, MPI_STATUS_IGNORE); /* deadlock */
    if (is("absent") && rank > 0) MPI_Bcast(numbers, 1, MPI_INT, 0, WORLD);                            /* absent */
    while (is("poll") && rank == 0 && !flag) MPI_Iprobe(1, 4, WORLD, &flag, MPI_STATUS_IGNORE);        /* poll */
}

static void play_streams(char** argv) {
    if (is("name")) puts(argv[0]);
    if (is("input")) printf("%d reads %d\n", rank, scanf("%d", numbers) == 1 ? numbers[0] : -1);
    if (is("reopen") && rank == 1 && freopen("rank1.txt", "w", stdout) == NULL) abort();
    if (is("lines") || is("reopen")) {
        printf("%d begins", rank);
        fflush(stdout);
        MPI_Barrier(WORLD);
        printf(" and %d ends\n", rank);
    }
}

static void play_time(void) {
    int flag = 0;
    if (is("compute")) compute(amount);
    if (is("clear")) free(memset(malloc(amount), 1, amount));
    while (is("spin") && MPI_Wtime() < (double)amount) {
    }
    if (is("sleep")) {
        sleep((unsigned)amount);
        printf("%ld %.3f %.3f\n", (long)time(NULL), MPI_Wtime(), (double)clock() / CLOCKS_PER_SEC);
    }
    if (is("alarm")) clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &(struct timespec){amount, 0}, NULL);
    if (is("late") && rank == 1) sleep(1), MPI_Send(numbers, 1, MPI_INT, 0, 0, WORLD);
    while (is("late") && rank == 0 && !flag) MPI_Iprobe(1, 0, WORLD, &flag, MPI_STATUS_IGNORE);
}

static void play_fork(void) {
    int status = 0;
    if (fork() == 0) compute(100000), exit((int)amount);
    wait(&status);
    printf("the child of %d gave %d\n", rank, WEXITSTATUS(status));
}

static void play_messages(void) {
    if (is("barrier")) MPI_Barrier(WORLD);
    if (is("buffer") && rank == 0) MPI_Recv(malloc(amount), (int)amount, MPI_CHAR, 1, 0, WORLD, MPI_STATUS_IGNORE);
    if (!is("send") || rank > 1) return;
    char* bytes = memset(malloc(amount + 1), rank, amount + 1);
    if (rank == 0) MPI_Send(bytes, (int)amount, MPI_CHAR, 1, 0, WORLD);                                   /* send */
    if (rank == 1) compute(1000), MPI_Recv(bytes, (int)amount, MPI_CHAR, 0, 0, WORLD, MPI_STATUS_IGNORE); /* receive */
    free(bytes);
}

int main(int argc, char** argv) {
    scene = argv[1];
    amount = argc > 2 ? atol(argv[2]) : 0;
    if (is("early")) MPI_Barrier(WORLD);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    if (argc > 3) {
        printf("rank %d was here;", rank);
        MPI_Barrier(WORLD);
    }
    if (rank == 1) play_fault();
    play_deadlock();
    play_streams(argv);
    play_time();
    play_messages();
    if (is("fork")) play_fork();
    MPI_Finalize();
    return is("code") && rank == 1 ? (int)amount : 0;
}
