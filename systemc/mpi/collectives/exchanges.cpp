#include "mpi/collectives/exchanges.hpp"

namespace ouro::mpi {
namespace {

/// A parcel travels the distance to its receiver one bit at a time.
Task all_to_all_by_bruck(Team team, Parcels sends, Parcels receives) {
    const std::size_t length = sends.front().size();
    const Buffer held = Buffer::allocate(length * team.size);
    const Buffer sent = Buffer::allocate(held.size());
    const Buffer received = Buffer::allocate(held.size());
    const Blocks by_distance(held.bytes(), team.size);
    for (int distance = 0; distance < team.size; ++distance)
        team.copy(sends[team.after(distance)], by_distance[distance]);
    for (int bit = 1; bit < team.size; bit *= 2) {
        std::size_t bytes = 0;
        for (int first = bit; first < team.size; first += 2 * bit) {
            team.copy(by_distance.range(first, bit), sent.bytes().subspan(bytes));
            bytes += by_distance.range(first, bit).size();
        }
        co_await team.swap(team.after(bit), sent.bytes().first(bytes), team.before(bit), received.bytes().first(bytes));
        bytes = 0;
        for (int first = bit; first < team.size; first += 2 * bit) {
            const Bytes run = by_distance.range(first, bit);
            team.copy(received.bytes().subspan(std::exchange(bytes, bytes + run.size()), run.size()), run);
        }
    }
    for (int distance = 0; distance < team.size; ++distance)
        team.copy(by_distance[distance], receives[team.before(distance)]);
}

Task all_to_all_pairwise(Team team, Parcels sends, Parcels receives) {
    const bool has_partners = team.is_power_of_two();
    team.copy(sends[team.me], receives[team.me]);
    for (int step = 1; step < team.size; ++step) {
        const int from = has_partners ? team.me ^ step : team.before(step);
        const int to = has_partners ? from : team.after(step);
        team.receive(from, receives[from]);
        team.send(to, sends[to]);
        co_await team.all_done();
    }
}

}  // namespace

Task exchange(Team team, Parcels sends, Parcels receives) {
    const auto is_for_another = [&](const Parcels& parcels, int place) {
        return place != team.me && !parcels.empty() && parcels[place].size() > 0;
    };
    for (int step = 0; step < team.size; ++step) {
        const int from = team.before(step - team.size);
        if (is_for_another(receives, from)) team.receive(from, receives[from]);
    }
    for (int step = 1; step <= team.size; ++step) {
        const int to = team.after(step);
        if (is_for_another(sends, to)) team.send(to, sends[to]);
    }
    if (team.me != Team::outside && !sends.empty() && !receives.empty()) team.copy(sends[team.me], receives[team.me]);
    co_await team.all_done();
}

Task all_to_all(Team team, Parcels sends, Parcels receives) {
    // MPICH 3.1.4's thresholds.
    const std::size_t length = sends.front().size();
    const bool is_short = length > 0 && length <= 256 && team.size >= 8;
    const auto algorithm = is_short ? all_to_all_by_bruck : length <= 32'768 ? exchange : all_to_all_pairwise;
    return algorithm(team, std::move(sends), std::move(receives));
}

}  // namespace ouro::mpi
