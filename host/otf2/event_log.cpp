#include "otf2/event_log.hpp"

#include <algorithm>
#include <istream>
#include <type_traits>

#include "otf2/calls.hpp"
#include "support/errors.hpp"

namespace ouro::otf2 {
namespace {

using Kind = Event::Kind;
static_assert(std::is_trivially_copyable_v<Event>);

constexpr std::size_t block_events = 128;
constexpr std::streamsize block_bytes = block_events * sizeof(Event);
constexpr std::string_view whole_program = "main";

enum class Request : std::uint8_t { send, receive, collective };

/// Each kind counts from 0, but OTF2 has one range for all.
std::uint64_t request_id(Request kind, std::uint64_t id) {
    return 3 * id + static_cast<std::uint64_t>(kind);
}

}  // namespace

void EventLog::add(int rank, const Event& event) {
    RankLog& log = ranks_[rank];
    log.last_event = event.cycle;
    log.newest.push_back(event);
    if (log.newest.size() < block_events) return;
    spool_.stream().write(reinterpret_cast<const char*>(log.newest.data()), block_bytes);
    log.blocks.push_back(spooled_);
    spooled_ += block_bytes;
    log.newest.clear();
}

void EventLog::replay(int rank, const std::function<void(const Event&)>& take) {
    std::istream file(spool_.stream().rdbuf());
    std::vector<Event> block(block_events);
    for (const std::streamoff start : ranks_[rank].blocks) {
        if (!spool_.stream() || !file.seekg(start).read(reinterpret_cast<char*>(block.data()), block_bytes)) {
            throw RunFailure("no room to draft the trace; set TMPDIR to a larger folder");
        }
        std::ranges::for_each(block, take);
    }
    std::ranges::for_each(ranks_[rank].newest, take);
}

void EventLog::run_started(const mpi::MpiOptions& options, const std::shared_ptr<const mpi::Symbols>& symbols) {
    options_ = options;
    symbols_ = symbols;
    ranks_.assign(options.placement.ranks(), {.newest = {{Kind::enter, 0, whole_program}}});
}

void EventLog::communicator_created(int /*rank*/, mpi::CommunicatorId id, std::span<const int> members,
                                    std::span<const int> remote) {
    if (communicators_.contains(id)) return;
    communicators_[id] = {{members.begin(), members.end()}, {remote.begin(), remote.end()}};
}

void EventLog::call_entered(const mpi::CallRecord& call) {
    add(call.rank, {Kind::enter, call.entered, call.name, call.site});
}

void EventLog::call_left(Cycle cycle, const mpi::CallRecord& call) {
    add(call.rank, {Kind::leave, cycle, call.name});
}

void EventLog::message_sent(Cycle cycle, const mpi::MpiMessage& message) {
    if (message.in_collective) return;
    add(message.source, {.kind = is_nonblocking(message.send.name) ? Kind::isend : Kind::send,
                         .cycle = cycle,
                         .communicator = message.communicator,
                         .peer = message.destination,
                         .tag = message.tag,
                         .bytes_sent = message.bytes,
                         .request = request_id(Request::send, message.id)});
}

void EventLog::receive_posted(Cycle cycle, const mpi::CallRecord& call, std::uint64_t receive_id, bool in_collective) {
    if (in_collective || !is_nonblocking(call.name)) return;
    add(call.rank, {.kind = Kind::irecv_request, .cycle = cycle, .request = request_id(Request::receive, receive_id)});
}

void EventLog::transfer_cancelled(Cycle cycle, int rank, bool is_send, std::uint64_t id) {
    add(rank, {.kind = Kind::request_cancelled,
               .cycle = cycle,
               .request = request_id(is_send ? Request::send : Request::receive, id)});
}

void EventLog::send_completed(Cycle cycle, const mpi::CallRecord& /*call*/, const mpi::MpiMessage& message) {
    if (is_nonblocking(message.send.name)) send_freed(cycle, message);
}

// OTF2 has one record for both.
void EventLog::send_freed(Cycle cycle, const mpi::MpiMessage& message) {
    add(message.source,
        {.kind = Kind::isend_complete, .cycle = cycle, .request = request_id(Request::send, message.id)});
}

void EventLog::receive_completed(Cycle cycle, const mpi::CallRecord& call, const mpi::MpiMessage& message) {
    add(call.rank, {.kind = is_nonblocking(message.receive.value().name) ? Kind::irecv : Kind::recv,
                    .cycle = cycle,
                    .communicator = message.communicator,
                    .peer = message.source,
                    .tag = message.tag,
                    .bytes_received = message.bytes,
                    .request = request_id(Request::receive, message.receive_id)});
}

void EventLog::collective_entered(const mpi::CollectiveRecord& collective) {
    // The library agrees on a new communicator in private ones, which are not the program's.
    if (!communicators_.contains(collective.communicator)) return;
    const mpi::CallRecord& call = collective.call;
    const std::uint64_t request = request_id(Request::collective, collectives_++);
    ranks_[call.rank].collective_requests[{collective.communicator, collective.instance}] = request;
    // Some calls hold several collectives, so this one need not begin when its call does.
    add(call.rank, {.kind = is_nonblocking(call.name) ? Kind::collective_request : Kind::collective_begin,
                    .cycle = ranks_[call.rank].last_event,
                    .request = request});
}

void EventLog::collective_completed(Cycle cycle, const mpi::CallRecord& call, const mpi::CollectiveRecord& collective) {
    const auto request = ranks_[call.rank].collective_requests.extract({collective.communicator, collective.instance});
    if (request.empty()) return;
    add(call.rank, {.kind = is_nonblocking(collective.call.name) ? Kind::collective_complete : Kind::collective_end,
                    .cycle = cycle,
                    .call = collective.call.name,
                    .communicator = collective.communicator,
                    .peer = collective.root.value_or(Event::no_root),
                    .bytes_sent = collective.bytes_sent,
                    .bytes_received = collective.bytes_received,
                    .request = request.mapped()});
}

void EventLog::rank_ended(Cycle cycle, int rank) {
    add(rank, {Kind::leave, cycle, whole_program});
    end_ = std::max(end_, cycle);
}

}  // namespace ouro::otf2
