#include "mpi/collectives/between_groups.hpp"

#include "mpi/collectives/trees.hpp"

namespace ouro::mpi {
namespace {

Task swap_between_leaders(Collective& collective, const Buffer& in, const Buffer& out) {
    const Team remote = collective.remote_team();
    if (collective.team().me != 0) co_return;
    remote.receive(0, out);
    remote.send(0, in);
    co_await remote.all_done();
}

Task reduce_to_leader(Collective& collective, const Buffer& in, const Buffer& total, const Reduction& reduction) {
    collective.team().copy(in, total);
    return collective.perform_best({Job::Kind::reduce, total.bytes(), 0, &reduction});
}

}  // namespace

Task swap_between_groups(Collective& collective, Buffer in, Buffer out) {
    co_await swap_between_leaders(collective, in, out);
    Task spread = broadcast(collective, out, 0);
    co_await spread;
}

Task barrier_between_groups(Collective& collective) {
    const Buffer nothing;
    const Reduction none;
    const Job release{Job::Kind::broadcast};
    co_await reduce_to_leader(collective, nothing, nothing, none);
    co_await swap_between_leaders(collective, nothing, nothing);
    co_await collective.perform_best(release);
}

Task broadcast_from_other_group(Collective& collective, Buffer data, int root) {
    const Team remote = collective.remote_team();
    if (collective.team().me == 0 && data.size() > 0) remote.receive(root, data);
    co_await remote.all_done();
    Task spread = broadcast(collective, data, 0);
    co_await spread;
}

Task reduce_to_other_group(Collective& collective, Buffer in, Reduction reduction, int root) {
    if (in.size() == 0) co_return;
    const Team remote = collective.remote_team();
    const Buffer total = Buffer::allocate(in.size());
    co_await reduce_to_leader(collective, in, total, reduction);
    if (collective.team().me == 0) remote.send(root, total);
    co_await remote.all_done();
}

Task allreduce_between_groups(Collective& collective, Buffer in, Buffer out, Reduction reduction) {
    const Buffer total = Buffer::allocate(in.size());
    co_await reduce_to_leader(collective, in, total, reduction);
    Task swap = swap_between_groups(collective, total, out);
    co_await swap;
}

Task reduce_scatter_between_groups(Collective& collective, Buffer in, Buffer out, std::vector<std::size_t> offsets,
                                   Reduction reduction) {
    const Team team = collective.team();
    const Buffer ours = Buffer::allocate(in.size());
    const Buffer theirs = Buffer::allocate(in.size());
    const Blocks blocks(theirs.bytes(), offsets);
    co_await reduce_to_leader(collective, in, ours, reduction);
    co_await swap_between_leaders(collective, ours, theirs);
    co_await scatter_by_tree(team, blocks, team.me);
    team.copy(blocks[team.me], out);
}

}  // namespace ouro::mpi
