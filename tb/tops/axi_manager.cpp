#include "tops/axi_manager.hpp"

namespace ouro::tb {

AxiManager::AxiManager(Rig& rig, int node, AxiBoard& board)
    : rig_(rig),
      node_(node),
      is_lite_(rig.parameter("LiteManagers", node) != 0),
      board_(board),
      aw_(rig, node, "s_axi_aw", {"addr", "prot", "id", "len", "size", "burst", "cache", "user"}),
      w_(rig, node, "s_axi_w", {"data", "strb", "last"}),
      ar_(rig, node, "s_axi_ar", {"addr", "prot", "id", "len", "size", "burst", "cache"}),
      b_(rig, node, "s_axi_b", {"id", "resp"}),
      r_(rig, node, "s_axi_r", {"id", "data", "resp", "last"}) {}

void AxiManager::issue(Transaction transaction) {
    const Burst& burst = transaction.burst;
    Transfer address =
        transfer(burst.address, burst.prot, transaction.id, burst.beats - 1, burst.size, burst.kind, burst.cache);
    // AXI4-Lite has only the first two, and what it lacks must not matter.
    for (std::size_t signal = 2; is_lite_ && signal < address.size(); ++signal) address[signal] = rig_.random_bits(32);
    if (transaction.is_write) {
        address.push_back(transaction.set << 1 | Bits(transaction.multicast ? 1 : 0));
        for (const DataBeat& beat : transaction.data) {
            w_.queue.push_back(transfer(beat.data, beat.strobes, !is_lite_ && &beat == &transaction.data.back()));
        }
    }
    (transaction.is_write ? aw_ : ar_).queue.push_back(address);
    auto& unfinished_ones = transaction.is_write ? writes_ : reads_;
    board_.post(node_, unfinished_ones.emplace_back(std::make_shared<Transaction>(std::move(transaction))));
}

void AxiManager::pause_at_random() {
    for (ChannelEnd* end : std::initializer_list<ChannelEnd*>{&aw_, &w_, &ar_, &b_, &r_})
        end->pace = Pace::random(rig_, 40);
}

void AxiManager::sample() {
    require(!r_.is_valid() || addresses_read_ > 0, "node {} has read data before its address", node_);
    require(!b_.is_valid() || (addresses_written_ > 0 && beats_written_ >= writes_.front()->burst.beats),
            "node {} has a write's response before its address and data", node_);
    addresses_written_ += aw_.sample() ? 1 : 0;
    addresses_read_ += ar_.sample() ? 1 : 0;
    beats_written_ += w_.sample() ? 1 : 0;
    if (const auto beat = r_.sample()) check_read(*beat);
    if (const auto response = b_.sample()) check_write(*response);
}

void AxiManager::check_read(const Transfer& beat) {
    const Transaction& read = *reads_.front();
    require(read_beat_ < read.data.size(), "node {} got read data that no subordinate gave", node_);
    const DataBeat& given = read.data[read_beat_];
    const bool is_last = static_cast<int>(++read_beat_) == read.burst.beats;
    require(beat == transfer(read.id, given.data, given.response, is_last),
            "node {} got a wrong beat {} of its read at {:#x}", node_, read_beat_, read.burst.address);
    if (!is_last) return;
    read_beat_ = 0;
    --addresses_read_;
    reads_.pop_front();
    ++finished;
}

void AxiManager::check_write(const Transfer& response) {
    const Transaction& write = *writes_.front();
    require(write.unanswered_beats == 0, "node {}'s write at {:#x} is answered before all its subordinates have", node_,
            write.burst.address);
    require(response == transfer(write.id, write.response), "node {} got a wrong response to its write at {:#x}", node_,
            write.burst.address);
    --addresses_written_;
    beats_written_ -= write.burst.beats;
    writes_.pop_front();
    ++finished;
}

void AxiManager::drive() {
    aw_.drive();
    w_.drive();
    ar_.drive();
    b_.drive(is_listening);
    r_.drive(is_listening && !(reads_wait_for_writes && !writes_.empty()));
}

}  // namespace ouro::tb
