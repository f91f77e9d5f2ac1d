// The extra work is in std::sort, whose parts the compiler does not inline.
#include <algorithm>
#include <vector>

#include "planted.h"

extern "C" [[gnu::noinline]] void rank_scores(const std::vector<int>& scores) {
    for (long round = part_of(16, 4); round > 0; --round) {
        std::vector<int> sorted = scores;
        std::sort(sorted.begin(), sorted.end()); /* planted */
        sink = sorted[round];
    }
}

int main(int argc, char** argv) {
    start(argc, argv);
    std::vector<int> scores(2000);
    unsigned state = 1;
    for (int& score : scores) score = static_cast<int>((state = state * 1103515245 + 12345) >> 8);
    WORK(steps * usual);
    rank_scores(scores);
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
