#include "mpi/collectives/operations.hpp"

#include "mpi/collectives/reductions.hpp"
#include "mpi/collectives/software.hpp"
#include "mpi/collectives/trees.hpp"

namespace ouro::mpi {
namespace {

/// Contiguous room for its bytes: itself if it can be, and copying between the two is then free.
Buffer room_for(const Buffer& buffer) {
    return buffer.is_contiguous() ? buffer : Buffer::allocate(buffer.size());
}

Buffer copy_of(const Team& team, const Buffer& buffer) {
    Buffer copy = Buffer::allocate(buffer.size());
    team.copy(buffer, copy);
    return copy;
}

/// Copies so that the block at `first` comes first.
Buffer rotated(const Team& team, const Buffer& buffer, int first) {
    if (first == 0) return buffer;
    Buffer result = Buffer::allocate(buffer.size());
    const Blocks blocks(buffer.bytes(), team.size);
    team.copy(blocks.range(first, team.size), result);
    team.copy(blocks.range(0, first), result.bytes().last(blocks.range(0, first).size()));
    return result;
}

}  // namespace

Task barrier(Collective& collective) {
    static const Reduction none;
    return collective.perform_best({Job::Kind::allreduce, {}, 0, &none});
}

Task broadcast(Collective& collective, Buffer data, int root) {
    if (data.size() == 0) co_return;
    const Team team = collective.team();
    const Buffer packed = room_for(data);
    const Job job{Job::Kind::broadcast, packed.bytes(), root};
    if (team.me == root) team.copy(data, packed);
    co_await collective.perform_best(job);
    if (team.me != root) team.copy(packed, data);
}

Task gather(Collective& collective, Buffer in, Buffer out, int root) {
    const Team team = collective.team().rooted_at(root);
    const int places = subtree_size(team);
    const std::size_t bytes = team.me == 0 ? out.size() : in.size() * places;
    if (bytes == 0) co_return;
    const Buffer subtree = team.me == 0 && root == 0 ? room_for(out)
                           : places == 1             ? room_for(in)
                                                     : Buffer::allocate(bytes);
    const Blocks blocks(subtree.bytes(), places);
    team.copy(in, blocks[0]);
    co_await gather_by_tree(team, blocks, 0, 2, team.size);
    if (team.me == 0) team.copy(rotated(team, subtree, (team.size - root) % team.size), out);
}

Task scatter(Collective& collective, Buffer in, Buffer out, int root) {
    const Team team = collective.team().rooted_at(root);
    const int places = subtree_size(team);
    Buffer subtree = team.me == 0 ? room_for(in) : places == 1 ? room_for(out) : Buffer::allocate(out.size() * places);
    if (subtree.size() == 0) co_return;
    if (team.me == 0) {
        team.copy(in, subtree);
        subtree = rotated(team, subtree, root);
    }
    const Blocks blocks(subtree.bytes(), places);
    co_await scatter_by_tree(team, blocks, 0);
    // A root that keeps its part in place gives no room for it.
    if (team.me != 0 || out.size() > 0) team.copy(blocks[0], out);
}

Task allgather(Collective& collective, Buffer in, Buffer out) {
    if (out.size() == 0) co_return;
    const Team team = collective.team();
    const Buffer packed = room_for(out);
    const Job job{Job::Kind::allgather, packed.bytes()};
    team.copy(in, Blocks(packed.bytes(), team.size)[team.me]);
    co_await collective.perform_best(job);
    team.copy(packed, out);
}

Task allgather_unequal(Collective& collective, Buffer in, Parcels out) {
    const Team team = collective.team();
    std::vector<std::size_t> offsets(1);
    for (const Buffer& part : out) offsets.push_back(offsets.back() + part.size());
    if (offsets.back() == 0) co_return;
    const Buffer packed = Buffer::allocate(offsets.back());
    const Blocks blocks(packed.bytes(), offsets);
    team.copy(in, blocks[team.me]);
    co_await software_allgather(team, blocks);
    for (int place = 0; place < team.size; ++place) team.copy(blocks[place], out[place]);
}

Task reduce(Collective& collective, Buffer in, Buffer out, Reduction reduction, int root) {
    if (in.size() == 0) co_return;
    const Team team = collective.team();
    const Buffer packed = team.me == root ? room_for(out) : Buffer::allocate(in.size());
    const Job job{Job::Kind::reduce, packed.bytes(), root, &reduction};
    team.copy(in, packed);
    co_await collective.perform_best(job);
    if (team.me == root) team.copy(packed, out);
}

Task allreduce(Collective& collective, Buffer in, Buffer out, Reduction reduction) {
    if (in.size() == 0) co_return;
    const Team team = collective.team();
    const Buffer packed = room_for(out);
    const Job job{Job::Kind::allreduce, packed.bytes(), 0, &reduction};
    team.copy(in, packed);
    co_await collective.perform_best(job);
    team.copy(packed, out);
}

Task reduce_scatter(Collective& collective, Buffer in, Buffer out, std::vector<std::size_t> offsets,
                    Reduction reduction) {
    if (in.size() == 0) co_return;
    const Team team = collective.team();
    const Buffer packed = copy_of(team, in);
    const Blocks blocks(packed.bytes(), offsets);
    co_await software_reduce_scatter(team, blocks, reduction);
    team.copy(blocks[team.me], out);
}

Task scan(Collective& collective, Buffer in, Buffer out, Reduction reduction, bool inclusive) {
    if (in.size() == 0) co_return;
    const Team team = collective.team();
    const Buffer partial = copy_of(team, in);
    const Buffer result = room_for(out);
    co_await scan_by_doubling(team, partial.bytes(), result.bytes(), reduction, inclusive);
    if (inclusive || team.me > 0) team.copy(result, out);
}

}  // namespace ouro::mpi
