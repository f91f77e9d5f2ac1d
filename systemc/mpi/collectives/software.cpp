#include "mpi/collectives/software.hpp"

#include <vector>

#include "mpi/collectives/allgathers.hpp"
#include "mpi/collectives/reductions.hpp"
#include "mpi/collectives/trees.hpp"

namespace ouro::mpi {
namespace {

// The defaults of MPICH 3.1.4's MPIR_CVAR_* thresholds.
constexpr std::size_t short_broadcast = 12'288;
constexpr int few_ranks = 8;
constexpr std::size_t short_reduction = 2048;
constexpr std::size_t short_allgather = 81'920;
constexpr std::size_t long_message = 524'288;

bool reduces_in_parts(const Team& team, Bytes data, const Reduction& reduction) {
    return data.size() > short_reduction && reduction.is_predefined && can_reduce_in_parts(team, data, reduction);
}

Task barrier_by_dissemination(Team team) {
    for (int distance = 1; distance < team.size; distance *= 2) {
        co_await team.swap(team.after(distance), Bytes(), team.before(distance), Bytes());
    }
}

/// Each rank of the folded team takes on the block of the neighbour that it stands for too.
Task reduce_scatter_folded(Team team, Blocks blocks, const Reduction& reduction) {
    const Team core = team.folded();
    std::vector<std::size_t> offsets;
    for (int place = 0; place <= core.size; ++place) {
        offsets.push_back(blocks.range(0, place + std::min(place, team.size - core.size)).size());
    }
    const Blocks paired(blocks.all(), offsets);
    co_await fold(team, blocks.all(), reduction);
    if (core.me != Team::outside) co_await reduce_scatter_by_halving(core, paired, reduction);
    co_await unfold(team, blocks[team.me | 1]);
}

}  // namespace

bool can_reduce_in_parts(const Team& team, Bytes data, const Reduction& reduction) {
    return reduction.commutes && data.size() >= reduction.item_bytes * team.folded().size;
}

Task software_broadcast(Team team, Bytes data) {
    if (data.size() < short_broadcast || team.size < few_ranks) {
        co_await broadcast_by_tree(team, data);
        co_return;
    }
    const Blocks blocks(data, team.size);
    co_await scatter_by_tree(team, blocks, team.me);
    const auto allgather =
        data.size() < long_message && team.is_power_of_two() ? allgather_by_doubling : allgather_by_ring;
    co_await allgather(team, blocks);
}

Task software_allreduce(Team team, Bytes data, const Reduction& reduction) {
    if (data.empty()) {
        co_await barrier_by_dissemination(team);
        co_return;
    }
    const Team core = team.folded();
    co_await fold(team, data, reduction);
    if (core.me != Team::outside && reduces_in_parts(team, data, reduction)) {
        const Blocks blocks(data, core.size, reduction.item_bytes);
        co_await reduce_scatter_by_halving(core.mirrored(), blocks, reduction);
        co_await allgather_by_doubling(core.mirrored(), blocks);
    } else if (core.me != Team::outside) {
        co_await allreduce_by_doubling(core, data, reduction);
    }
    co_await unfold(team, data);
}

Task software_allgather(Team team, Blocks blocks) {
    if (blocks.all().size() < long_message && team.is_power_of_two()) return allgather_by_doubling(team, blocks);
    return blocks.all().size() < short_allgather ? allgather_by_bruck(team, blocks) : allgather_by_ring(team, blocks);
}

Task software_reduce(Team team, Bytes data, const Reduction& reduction, int root) {
    const Team rooted = team.rooted_at(root);
    if (data.empty()) {
        co_await roll_call(rooted, 2);
    } else if (reduces_in_parts(team, data, reduction)) {
        const Team core = rooted.folded().mirrored();
        const Blocks blocks(data, core.size, reduction.item_bytes);
        co_await fold(rooted, data, reduction);
        if (core.me == Team::outside) co_return;
        co_await reduce_scatter_by_halving(core, blocks, reduction);
        co_await gather_by_tree(core, blocks, core.me, 2, core.size);
    } else if (reduction.commutes || root == 0) {
        co_await reduce_by_tree(rooted, data, reduction, 2);
    } else {
        co_await reduce_by_tree(team, data, reduction, 2);
        if (team.me == 0) team.send(root, data);
        if (team.me == root) team.receive(0, data);
        co_await team.all_done();
    }
}

Task software_reduce_scatter(Team team, Blocks blocks, const Reduction& reduction) {
    if (reduction.commutes) {
        const auto algorithm = blocks.all().size() < long_message ? reduce_scatter_folded : reduce_scatter_pairwise;
        co_await algorithm(team, blocks, reduction);
    } else {
        co_await reduce_by_tree(team, blocks.all(), reduction, 2);
        co_await scatter_by_tree(team, blocks, team.me);
    }
}

}  // namespace ouro::mpi
