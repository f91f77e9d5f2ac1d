// A rank's sends and receives, and how it waits for them.
#include <algorithm>

#include "mpi/process/rank.hpp"

namespace ouro::mpi {
namespace {

BufferOutline outline_of(const Transfer& transfer) {
    return {transfer.handle, transfer.buffer.size(), transfer.buffer.is_contiguous()};
}

}  // namespace

TransferPointer Rank::start(bool is_send, const Match& match, Buffer buffer) {
    const std::size_t bytes = is_send ? buffer.size() : 0;
    auto transfer = std::make_shared<Transfer>(Transfer{++last_handle_, is_send, match, std::move(buffer), bytes});
    transfers_.emplace(transfer->handle, transfer);
    if (is_send) now_.reset();
    free_polls_ = 0;
    return transfer;
}

TransferPointer Rank::send(const Match& to, CommunicatorId communicator, Buffer buffer, bool synchronous,
                           bool will_wait) {
    auto transfer = start(true, to, std::move(buffer));
    // The simulator asks for a longer one as the network takes it.
    const bool is_enclosed = transfer->bytes <= std::min(settings_.eager_limit, longest_tail);
    transfer->done = is_enclosed && will_wait && !synchronous;
    const command::Send send{outline_of(*transfer), to, communicator, synchronous, transfer->done};
    transfer->buffer.read(0, link_.post(send, is_enclosed ? transfer->bytes : 0));
    if (transfer->done) {
        transfers_.erase(transfer->handle);
        is_settled_ = false;
    }
    return transfer;
}

void Rank::settle() {
    if (!std::exchange(is_settled_, true)) link_.post(command::Settle());
}

TransferPointer Rank::receive(const Match& from, Buffer buffer, Handle probed) {
    auto transfer = start(false, from, std::move(buffer));
    link_.post(command::Receive{outline_of(*transfer), from, probed});
    return transfer;
}

TransferPointer Rank::multicast(const Group& group, const Match& to, CommunicatorId communicator, Buffer buffer) {
    std::vector<int> others = group.members();
    std::erase(others, number());
    auto transfer = start(true, to, std::move(buffer));
    link_.post(command::Multicast{outline_of(*transfer), to, communicator}, tail_of(others));
    return transfer;
}

TransferPointer Rank::receive_multicast(const Group& group, const Match& from, Buffer buffer) {
    const auto readers =
        std::ranges::count_if(node_mates_, [&](int rank) { return rank != from.peer && group.place_of(rank); });
    auto transfer = start(false, from, std::move(buffer));
    link_.post(command::ReceiveMulticast{outline_of(*transfer), from, static_cast<int>(readers)});
    return transfer;
}

TransferPointer Rank::combine(const Group& group, const Match& operation, const Combining& combining, Bytes data) {
    auto transfer = start(!combining.is_for_all && operation.peer != number(), operation, data);
    now_.reset();
    const Tail members = tail_of(group.members());
    const Bytes tail =
        link_.post(command::Combine{outline_of(*transfer), operation, combining}, members.size() + data.size());
    std::ranges::copy(data, std::ranges::copy(members, tail.begin()).out);
    return transfer;
}

void Rank::cancel(const Transfer& transfer) {
    free_polls_ = 0;
    link_.post(command::Cancel{transfer.handle});
}

void Rank::release(const Transfer& transfer, bool is_completed) {
    const Service service(*this);
    link_.post(command::Release{transfer.handle, is_completed});
}

Handle Rank::show_found(bool sets_aside) {
    const Handle handle = sets_aside ? ++last_handle_ : 0;
    link_.post(command::Found{found_.value().match, handle});
    return handle;
}

int Rank::choose(const Group& group, const JobOutline& job) {
    constexpr std::size_t most_remembered = 8192;
    if (group.memo.size() >= most_remembered) group.memo.clear();
    const auto [answer, is_new] = group.memo.try_emplace(job);
    if (is_new) answer->second = ask(command::Choose{job}, tail_of(group.members())).choice;
    return answer->second;
}

void Rank::serve(const notice::Write& write, Tail data) {
    transfers_.at(write.handle)->buffer.write(write.position, data);
}

void Rank::serve(const notice::Read& read, Tail) {
    transfers_.at(read.handle)->buffer.read(read.position, link_.post(command::Answer(), read.length));
    link_.send();
}

void Rank::serve(const notice::Describe& /*describe*/, Tail peers) {
    for (const auto& [handle, rank] : items_in<notice::Describe::Peer>(peers)) transfers_.at(handle)->match.peer = rank;
    const bool is_open = awaited_ != nullptr && !awaited_->is_done();
    link_.post(command::Answer(), tail_of(is_open ? awaited_->describe() : ""));
    link_.send();
}

void Rank::post(const command::Post& post, Tail packet) {
    now_.reset();
    free_polls_ = 0;
    link_.post(post, packet);
}

void Rank::serve(const notice::Serve& packet, Tail bytes) {
    serve_one_sided(packet.source, bytes);
    serve(notice::MoreReplies(), {});
}

void Rank::serve(const notice::MoreReplies& /*more*/, Tail) {
    static std::array<std::byte, longest_tail> memory;
    FrameWriter<Command> frame(memory);
    for (; !replies_.empty() && frame.has_room_for(replies_.front().second.size()); replies_.pop_front()) {
        frame.add(replies_.front().first, Tail(replies_.front().second));
    }
    link_.post(command::Answer(), frame.take());
    link_.send();
}

void Rank::serve(const notice::Done& done, Tail) {
    if (done.handle == 0) return;
    const TransferPointer transfer = std::move(transfers_.extract(done.handle).mapped());
    transfer->match = done.message.match;
    transfer->bytes = done.message.bytes;
    transfer->cancelled = done.is_cancelled;
    transfer->done = true;
    ++news_;
}

void Rank::run_in_background(std::function<bool()> step) {
    if (!step()) background_.push_back(std::move(step));
}

void Rank::hear_news(const Awaited& awaited, std::size_t transfers) {
    const std::uint64_t known = news_;
    awaited_ = &awaited;
    const notice::Resume resume = ask(command::Await{transfers, std::exchange(has_read_clock_, false), awaited.probe});
    awaited_ = nullptr;
    found_ = resume.found;
    last_probe_ = found_ ? std::nullopt : awaited.probe;
    free_polls_ = resume.free_polls;
    if (news_ != known) background_.remove_if([](const auto& step) { return step(); });
}

void Rank::look_for_news() {
    hear_news({[] { return true; }}, 0);
}

void Rank::wait_for(const Awaited& awaited) {
    found_.reset();
    settle();
    while (!awaited.is_done()) {
        hear_news(awaited, std::max<std::size_t>(awaited.missing ? awaited.missing() : 1, 1));
        settle();
    }
}

bool Rank::poll(const Awaited& awaited) {
    found_.reset();
    if (awaited.is_done()) return true;
    if (free_polls_ > 0 && (!awaited.probe || awaited.probe == last_probe_)) {
        --free_polls_;
    } else {
        hear_news(awaited, 0);
        if (awaited.is_done()) return true;
    }
    link_.post(command::PollInVain());
    now_.reset();
    return false;
}

}  // namespace ouro::mpi
