#include "mpi/api/one_sided_engine.hpp"

#include "mpi/api/predefined_types.hpp"

namespace ouro::mpi {
namespace {

template <typename Value>
std::vector<std::byte> packet_of(const Value& header, Tail first = {}, Tail second = {}) {
    std::vector<std::byte> packet;
    for (const Tail part : {std::as_bytes(std::span<const Value>(&header, 1)), first, second})
        packet.insert(packet.end(), part.begin(), part.end());
    return packet;
}

/// Null unless all of it is exposed.
std::byte* exposed_memory(const Exposure& exposure, std::uintptr_t offset, std::size_t length) {
    const std::uintptr_t start = exposure.base + offset;
    auto region = exposure.regions.upper_bound(start);
    if (region == exposure.regions.begin()) return nullptr;
    --region;
    // Regions that were attached side by side make one.
    std::uintptr_t end = region->first + region->second;
    while (end < start + length && ++region != exposure.regions.end() && region->first == end) end += region->second;
    return start + length <= end && start + length >= start ? std::bit_cast<std::byte*>(start) : nullptr;
}

/// What replaces `old`.
std::vector<std::byte> updated(MPI_Op op, MPI_Datatype kind, std::vector<std::byte> old, Tail data) {
    std::vector<std::byte> in(data.begin(), data.end());
    if (op == MPI_REPLACE) return in;
    if (op == MPI_OP_NULL) return std::ranges::equal(data.subspan(old.size()), old) ? in : old;
    predefined_operation(op, kind)(in, old);
    return old;
}

}  // namespace

std::uint32_t OneSidedEngine::expose(const std::shared_ptr<Exposure>& exposure) {
    exposures_[++last_exposure_] = exposure;
    return last_exposure_;
}

std::uint32_t OneSidedEngine::add_ticket(const Expectations& expectations, Buffer result, std::size_t position) {
    for (const auto& expectation : expectations) ++expectation->answers;
    last_ticket_ = std::max(last_ticket_ + 1, 1U);
    tickets_[last_ticket_] = {expectations, std::move(result), position};
    return last_ticket_;
}

std::vector<OneSidedEngine::Run> OneSidedEngine::runs_of(const std::vector<Bytes>& pieces) {
    std::vector<Run> runs;
    for (const Bytes piece : pieces) {
        const Run next{std::bit_cast<std::uint64_t>(piece.data()), static_cast<std::uint16_t>(piece.size())};
        Run* last = !runs.empty() && runs.back().length == next.length ? &runs.back() : nullptr;
        if (last != nullptr && last->count == 1) last->stride = static_cast<std::int32_t>(next.offset - last->offset);
        if (last != nullptr && next.offset == last->offset + std::int64_t{last->count} * last->stride) {
            ++last->count;
        } else {
            runs.push_back(next);
        }
    }
    return runs;
}

void OneSidedEngine::access(const Target& target, const Access& access, const Expectations& expectations) {
    // Like a long message's segments, so that others get their turn on the links.
    constexpr std::size_t most_data = 4096;
    constexpr std::size_t most_runs = 256;
    const std::size_t size = access.places.size();
    for (std::size_t done = 0, length = 0; done < size; done += length) {
        std::vector<Run> runs;
        length = std::min(size - done, most_data / access.value_bytes * access.value_bytes);
        for (;; length = std::max(length / 2 / access.value_bytes, std::size_t{1}) * access.value_bytes) {
            runs = runs_of(access.places.pieces(done, length));
            if (runs.size() <= most_runs) break;
        }
        std::vector<std::byte> data(access.op == MPI_NO_OP ? 0 : access.op == MPI_OP_NULL ? 2 * length : length);
        access.in.read(done, data);
        const Header header{Kind::access,
                            static_cast<std::uint8_t>(access.op),
                            static_cast<std::uint16_t>(runs.size()),
                            target.exposure,
                            access.result ? add_ticket(expectations, *access.result, done) : 0,
                            access.kind};
        rank_.post({.peer = target.rank, .starts_message = done == 0, .payload_bytes = data.size()},
                   packet_of(header, tail_of(runs), data));
    }
}

void OneSidedEngine::ask(const Target& target, Kind kind, const Expectations& expectations) {
    rank_.post({.peer = target.rank, .starts_message = true},
               packet_of(Header{.kind = kind, .exposure = target.exposure, .ticket = add_ticket(expectations)}));
}

void OneSidedEngine::lock(const Target& target, bool is_exclusive, const Expectations& expectations) {
    ask(target, is_exclusive ? Kind::lock_exclusive : Kind::lock_shared, expectations);
}

void OneSidedEngine::unlock(const Target& target, const Expectations& expectations) {
    ask(target, Kind::unlock, expectations);
}

void OneSidedEngine::flush(const Target& target, const Expectations& expectations) {
    ask(target, Kind::flush, expectations);
}

void OneSidedEngine::serve(int source, Tail packet) {
    const auto header = items_in<Header>(packet.first(sizeof(Header))).front();
    const Tail rest = packet.subspan(sizeof header);
    if (header.kind == Kind::answer) return take_answer(header, rest);
    Exposure& exposure = *exposures_.at(header.exposure);
    if (header.kind == Kind::access) return apply(exposure, source, header, rest);
    if (header.kind == Kind::flush || header.kind == Kind::unlock) {
        answer(exposure, source, header.ticket);
        if (header.kind == Kind::unlock) --exposure.holders;
    } else {
        exposure.waiting.push_back({source, header.ticket, header.kind == Kind::lock_exclusive});
    }
    grant_lock(exposure);
}

// First come, first served, so that no claim starves.
void OneSidedEngine::grant_lock(Exposure& exposure) {
    for (auto& waiting = exposure.waiting; !waiting.empty(); waiting.pop_front()) {
        const Exposure::Claim& claim = waiting.front();
        if (exposure.holders > 0 && (claim.is_exclusive || exposure.is_held_exclusively)) return;
        ++exposure.holders;
        exposure.is_held_exclusively = claim.is_exclusive;
        answer(exposure, claim.rank, claim.ticket);
    }
}

void OneSidedEngine::apply(Exposure& exposure, int origin, const Header& header, Tail rest) {
    std::vector<Bytes> pieces;
    std::vector<std::byte> old;
    for (const Run& run : items_in<Run>(rest.first(header.runs * sizeof(Run)))) {
        for (std::int64_t index = 0; index < run.count; ++index) {
            std::byte* memory = exposed_memory(exposure, run.offset + index * run.stride, run.length);
            if (memory == nullptr) {
                exposure.errors[origin] = MPI_ERR_RMA_RANGE;
                return answer(exposure, origin, header.ticket);
            }
            pieces.emplace_back(memory, run.length);
            old.insert(old.end(), memory, memory + run.length);
        }
    }
    answer(exposure, origin, header.ticket, old);
    const MPI_Op op = header.op_or_error == 0 ? MPI_OP_NULL : (MPI_MAX & ~0xff) | header.op_or_error;
    if (op == MPI_NO_OP) return;
    const std::vector<std::byte> fresh =
        updated(op, header.value_kind, std::move(old), rest.subspan(header.runs * sizeof(Run)));
    for (const std::byte* next = fresh.data(); const Bytes piece : pieces)
        std::memcpy(piece.data(), std::exchange(next, next + piece.size()), piece.size());
}

void OneSidedEngine::answer(Exposure& exposure, int origin, std::uint32_t ticket, Tail fetched) {
    if (ticket == 0) return;
    const auto error = exposure.errors.extract(origin);
    const Header header{.kind = Kind::answer,
                        .op_or_error = static_cast<std::uint8_t>(error ? error.mapped() : MPI_SUCCESS),
                        .ticket = ticket};
    rank_.reply({.peer = origin, .starts_message = true, .payload_bytes = fetched.size()}, packet_of(header, fetched));
}

void OneSidedEngine::take_answer(const Header& header, Tail fetched) {
    const Ticket ticket = std::move(tickets_.extract(header.ticket).mapped());
    ticket.result.write(ticket.position, fetched);
    for (const auto& expectation : ticket.expectations) {
        --expectation->answers;
        if (header.op_or_error != MPI_SUCCESS) expectation->error = header.op_or_error;
    }
}

}  // namespace ouro::mpi
