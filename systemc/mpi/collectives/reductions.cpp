#include "mpi/collectives/reductions.hpp"

namespace ouro::mpi {
namespace {

bool is_in_folded_pair(const Team& team) {
    return team.me < 2 * (team.size - team.folded().size);
}

}  // namespace

Task fold(Team team, Bytes data, const Reduction& reduction) {
    if (!is_in_folded_pair(team)) co_return;
    if (team.me % 2 == 1) {
        team.send(team.me - 1, data);
        co_await team.all_done();
        co_return;
    }
    const Buffer later = Buffer::allocate(data.size());
    team.receive(team.me + 1, later);
    co_await team.all_done();
    team.append(reduction, data, later.bytes());
}

Task unfold(Team team, Bytes data) {
    if (!is_in_folded_pair(team)) co_return;
    if (team.me % 2 == 1) {
        team.receive(team.me - 1, data);
    } else {
        team.send(team.me + 1, data);
    }
    co_await team.all_done();
}

Task allreduce_by_doubling(Team team, Bytes data, const Reduction& reduction) {
    const Buffer theirs = Buffer::allocate(data.size());
    for (int distance = 1; distance < team.size; distance *= 2) {
        const int partner = team.me ^ distance;
        co_await team.swap(partner, data, partner, theirs.bytes());
        if (partner < team.me) {
            team.prepend(reduction, theirs.bytes(), data);
        } else {
            team.append(reduction, data, theirs.bytes());
        }
    }
}

Task reduce_scatter_by_halving(Team team, Blocks blocks, const Reduction& reduction) {
    for (int half = team.size / 2; half > 0; half /= 2) {
        const int partner = team.me ^ half;
        const Bytes kept = blocks.range(team.me / half * half, half);
        const Buffer theirs = Buffer::allocate(kept.size());
        co_await team.swap(partner, blocks.range(partner / half * half, half), partner, theirs.bytes());
        team.prepend(reduction, theirs.bytes(), kept);
    }
}

Task reduce_scatter_pairwise(Team team, Blocks blocks, const Reduction& reduction) {
    const Buffer theirs = Buffer::allocate(blocks[team.me].size());
    for (int distance = 1; distance < team.size; ++distance) {
        co_await team.swap(team.after(distance), blocks[team.after(distance)], team.before(distance), theirs.bytes());
        team.prepend(reduction, theirs.bytes(), blocks[team.me]);
    }
}

Task scan_by_doubling(Team team, Bytes data, Bytes result, const Reduction& reduction, bool inclusive) {
    const Buffer theirs = Buffer::allocate(data.size());
    bool has_result = inclusive;
    if (inclusive) team.copy(data, result);
    for (int distance = 1; distance < team.size; distance *= 2) {
        const int partner = team.me ^ distance;
        if (partner >= team.size) continue;
        co_await team.swap(partner, data, partner, theirs.bytes());
        if (partner > team.me) {
            team.append(reduction, data, theirs.bytes());
            continue;
        }
        team.prepend(reduction, theirs.bytes(), data);
        if (std::exchange(has_result, true)) {
            team.prepend(reduction, theirs.bytes(), result);
        } else {
            team.copy(theirs, result);
        }
    }
}

}  // namespace ouro::mpi
