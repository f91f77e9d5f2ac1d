// Collectives on the hardware multicast and the NICs' combiners. Worms that meet block each other for long, so ranks
// multicast in turn.
#include "mpi/collectives/methods.hpp"

#include "mpi/collectives/reductions.hpp"
#include "mpi/collectives/software.hpp"
#include "mpi/collectives/trees.hpp"

namespace ouro::mpi {
namespace {

Task multicast_from_root(Team team, Bytes data) {
    if (team.me == 0) {
        team.multicast(data);
    } else {
        team.receive_multicast(0, data);
    }
    co_await team.all_done();
}

/// Brings the blocks of `holders`, which may be only part of the group, to all of the group.
Task gather_and_multicast(Team holders, Blocks blocks, Method method) {
    const int reach = method.reach == 0 ? holders.size : method.reach;
    if (holders.me != Team::outside) co_await gather_by_tree(holders, blocks, holders.me, method.radix, reach);
    for (int leader = 0; leader < holders.size; leader += reach) {
        if (leader == holders.me) {
            co_await holders.all_done();
            holders.multicast(blocks.range(leader, reach));
        } else {
            holders.receive_multicast(leader, blocks.range(leader, reach));
        }
    }
    co_await holders.all_done();
}

Task multicast_allreduce(Team team, Bytes data, const Reduction& reduction, Method method) {
    if (method.reach == 0) {
        if (data.empty()) co_await roll_call(team, method.radix);
        if (!data.empty()) co_await reduce_by_tree(team, data, reduction, method.radix);
        co_await multicast_from_root(team, data);
        co_return;
    }
    const Team core = team.folded().mirrored();
    const Blocks blocks(data, core.size, reduction.item_bytes);
    co_await fold(team, data, reduction);
    if (core.me != Team::outside) co_await reduce_scatter_by_halving(core, blocks, reduction);
    co_await gather_and_multicast(core, blocks, method);
}

Task perform_by_multicast(Team team, Job job, Method method, std::size_t eager_limit) {
    const Blocks blocks(job.data, team.size);
    const bool is_long = job.data.size() > eager_limit;
    switch (job.kind) {
        case Job::Kind::broadcast:
            if (is_long) co_await roll_call(team, method.radix);
            co_await multicast_from_root(team, job.data);
            break;
        case Job::Kind::allreduce:
            co_await multicast_allreduce(team, job.data, *job.reduction, method);
            break;
        case Job::Kind::allgather:
            if (is_long && method.reach != 0) co_await roll_call(team, method.radix);
            co_await gather_and_multicast(team, blocks, method);
            break;
        case Job::Kind::reduce:  // It has no such method.
            break;
    }
}

Task perform_in_nics(Team team, Job job, TreeShape shape) {
    team.combine_in_nics({shape, job.reduction->arithmetic, job.kind == Job::Kind::allreduce}, job.data);
    co_await team.all_done();
}

}  // namespace

std::vector<Method> methods_for(const Team& team, const Job& job) {
    std::vector<Method> methods{{}};
    if (job.kind == Job::Kind::broadcast) return {{}, {true, 3}};
    if (job.reduction != nullptr && job.reduction->is_predefined && job.data.size() <= most_combined_bytes) {
        for (const TreeShape shape : {TreeShape::lines, TreeShape::boxes, TreeShape::triples})
            methods.push_back({.combines = shape});
    }
    if (job.kind == Job::Kind::reduce) return methods;
    for (const int radix : {2, 3, 4, 6, 8}) {
        if (radix <= team.size) methods.push_back({true, radix});
    }
    // A turn costs every rank a message, so parts are worth trying only if they are long, and few.
    constexpr std::size_t shortest_part = 256;
    constexpr int most_turns = 64;
    const bool is_allreduce = job.kind == Job::Kind::allreduce;
    if (is_allreduce && !can_reduce_in_parts(team, job.data, *job.reduction)) return methods;
    const int holders = is_allreduce ? team.folded().size : team.size;
    for (int reach = 1; reach <= holders; reach *= 2) {
        const int turns = (holders + reach - 1) / reach;
        if (turns <= most_turns && job.data.size() / turns >= shortest_part) methods.push_back({true, 2, reach});
    }
    return methods;
}

Task perform(Team team, Job job, Method method, std::size_t eager_limit) {
    if (method.combines) return perform_in_nics(team.rooted_at(job.root), job, *method.combines);
    if (job.kind == Job::Kind::reduce) return software_reduce(team, job.data, *job.reduction, job.root);
    team = team.rooted_at(job.root);
    if (method.multicasts) return perform_by_multicast(team, job, method, eager_limit);
    if (job.kind == Job::Kind::broadcast) return software_broadcast(team, job.data);
    if (job.kind == Job::Kind::allreduce) return software_allreduce(team, job.data, *job.reduction);
    return software_allgather(team, Blocks(job.data, team.size));
}

}  // namespace ouro::mpi
