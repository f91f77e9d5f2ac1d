#include "mpi/collectives/allgathers.hpp"

namespace ouro::mpi {

Task allgather_by_doubling(Team team, Blocks blocks) {
    for (int held = 1; held < team.size; held *= 2) {
        const int partner = team.me ^ held;
        co_await team.swap(partner, blocks.range(team.me / held * held, held), partner,
                           blocks.range(partner / held * held, held));
    }
}

Task allgather_by_bruck(Team team, Blocks blocks) {
    const Buffer scratch = Buffer::allocate(blocks.all().size());
    const Bytes rotated = scratch.bytes();
    const auto bytes_from_mine = [&](int count) {
        return blocks.range(team.me, count).size() + blocks.range(0, std::max(0, team.me + count - team.size)).size();
    };
    team.copy(blocks[team.me], rotated);
    for (int held = 1; held < team.size; held *= 2) {
        const int count = std::min(held, team.size - held);
        const Bytes sent = rotated.first(bytes_from_mine(count));
        const Bytes received = rotated.first(bytes_from_mine(held + count)).subspan(bytes_from_mine(held));
        co_await team.swap(team.before(held), sent, team.after(held), received);
    }
    const Bytes from_mine = blocks.range(team.me, team.size);
    team.copy(rotated.first(from_mine.size()), from_mine);
    team.copy(rotated.subspan(from_mine.size()), blocks.range(0, team.me));
}

Task allgather_by_ring(Team team, Blocks blocks) {
    for (int step = 0; step + 1 < team.size; ++step) {
        co_await team.swap(team.after(1), blocks[team.before(step)], team.before(1), blocks[team.before(step + 1)]);
    }
}

}  // namespace ouro::mpi
