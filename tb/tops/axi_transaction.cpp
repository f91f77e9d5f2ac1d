#include "tops/axi_transaction.hpp"

#include <bit>

namespace ouro::tb {

std::uint64_t Burst::address_of(int beat) const {
    if (beat == 0 || kind == fixed_burst) return address;
    const std::uint64_t next = ((address >> size) + beat) << size;
    const std::uint64_t window = static_cast<std::uint64_t>(beats) << size;
    return kind == wrapping_burst ? address / window * window + next % window : next;
}

AxiBoard::AxiBoard(Rig& rig) : rig_(rig), lanes_(rig.parameter("DataBits") / 8) {
    for (int node = 0; node < rig.nodes(); ++node) {
        bases_.push_back(rig.parameter("Bases", node));
        sizes_.push_back(rig.parameter("Sizes", node));
    }
}

int AxiBoard::node_at(std::uint64_t address) const {
    for (int node = 0; node < rig_.nodes(); ++node) {
        if (address - bases_[node] < sizes_[node]) return node;
    }
    return -1;
}

void AxiBoard::post(int manager, const std::shared_ptr<Transaction>& transaction) {
    const Burst& burst = transaction->burst;
    if (const auto last = transaction->is_write ? std::exchange(last_writes_[manager], transaction) : nullptr) {
        const bool changes =
            last->multicast != transaction->multicast || (last->multicast && last->set != transaction->set);
        if (changes) transaction->fence = last;
    }
    const int named = node_at(burst.address);
    if (named < 0 || (transaction->multicast && transaction->set.none())) {
        transaction->response = decode_error;
        if (!transaction->is_write) transaction->data.assign(burst.beats, {0, 0, decode_error});
        return;
    }
    for (int node = 0; node < rig_.nodes(); ++node) {
        if (transaction->multicast ? !transaction->set[node] : node != named) continue;
        if (burst.address - bases_[named] >= sizes_[node]) {
            transaction->response = decode_error;
            continue;
        }
        for (int beat = 0; beat < burst.beats; ++beat) {
            const std::uint64_t address = burst.address_of(beat) - bases_[named] + bases_[node];
            due_[{node, manager, transaction->is_write}].push_back({transaction, beat, address});
        }
        transaction->unanswered_beats += burst.beats;
    }
}

AxiBoard::DueBeat AxiBoard::claim(int node, bool is_write, const Burst& burst, int beat) {
    const std::uint64_t address = burst.address_of(beat);
    const int manager = static_cast<int>((address - bases_[node]) / page_bytes % rig_.nodes());
    std::deque<DueBeat>& queue = due_[{node, manager, is_write}];
    require(!queue.empty(), "node {} got a {} at {:#x} that nobody asked for", node, is_write ? "write" : "read",
            address);
    DueBeat due = queue.front();
    queue.pop_front();
    const Burst& asked = due.transaction->burst;
    require(address == due.address, "node {} got address {:#x}, not {:#x}", node, address, due.address);
    require(std::tie(burst.size, burst.cache, burst.prot) == std::tie(asked.size, asked.cache, asked.prot),
            "node {} got another size, cache or prot at {:#x}", node, address);
    require(!due.transaction->fence || due.transaction->fence->unanswered_beats == 0,
            "node {} got a write at {:#x} before one to other nodes was answered", node, address);
    return due;
}

std::uint64_t AxiBoard::page_of(int manager, int node) {
    const std::uint64_t pages = (sizes_[node] / page_bytes + rig_.nodes() - 1 - manager) / rig_.nodes();
    // Low pages are in most ranges, which a multicast needs. The last one tries the range's end.
    const std::uint64_t own = rig_.chance(50) ? 0 : rig_.chance(30) ? pages - 1 : rig_.below(pages);
    return bases_[node] + (own * rig_.nodes() + manager) * page_bytes;
}

Burst AxiBoard::random_burst(std::uint64_t page, int most_beats) {
    const int widest = std::countr_zero<unsigned>(lanes_);
    Burst burst{page, 1, rig_.chance(60) ? widest : static_cast<int>(rig_.below(widest + 1))};
    burst.cache = static_cast<int>(rig_.below(16));
    burst.prot = static_cast<int>(rig_.below(8));
    burst.kind = rig_.chance(60) ? incrementing_burst : rig_.chance(50) ? fixed_burst : wrapping_burst;
    if (burst.kind == wrapping_burst) {
        burst.beats = 2 << rig_.below(4);
        burst.address += rig_.below(page_bytes) >> burst.size << burst.size;
        return burst;
    }
    const int most = burst.kind == fixed_burst || rig_.chance(60) ? std::min(most_beats, 16) : most_beats;
    burst.beats = rig_.chance(15) ? most : 1 + static_cast<int>(rig_.below(most));
    burst.address += rig_.below(page_bytes - ((burst.beats - 1) << burst.size));
    return burst;
}

Transaction AxiBoard::random_transaction(int manager, int node, bool is_write, int most_beats) {
    std::uint64_t page = page_of(manager, node);
    if (rig_.chance(8)) {  // Just outside a range, or one bit away from it.
        const int bits = rig_.parameter("AddressBits");
        const std::uint64_t near = rig_.chance(50)   ? page ^ page_bytes << rig_.below(bits - 12)
                                   : rig_.chance(50) ? bases_[node] + sizes_[node]
                                                     : bases_[node] - page_bytes;
        if (const std::uint64_t outside = near & ~std::uint64_t{0} >> (64 - bits); node_at(outside) < 0) page = outside;
    }
    Transaction transaction{is_write, random_burst(page, most_beats),
                            rig_.random_bits(rig_.parameter("IdBits")).to_ulong()};
    Burst& burst = transaction.burst;
    if (rig_.parameter("LiteManagers", manager) != 0) {
        burst = {burst.address, 1, std::countr_zero<unsigned>(lanes_), incrementing_burst, 0, burst.prot};
        transaction.id = 0;
    }
    for (int beat = 0; is_write && beat < burst.beats; ++beat) {
        const std::uint64_t address = burst.address_of(beat);
        const Bits lanes =
            ~(Bits().set() << ((address | ((1U << burst.size) - 1)) % lanes_ + 1)) & Bits().set() << address % lanes_;
        transaction.data.push_back({rig_.random_bits(8 * lanes_), lanes & rig_.random_bits(lanes_)});
    }
    return transaction;
}

}  // namespace ouro::tb
