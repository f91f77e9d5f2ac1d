// Records travel in frames, each of which is one packet of a Unix socket.
#pragma once

#include <algorithm>
#include <boost/mp11/algorithm.hpp>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace ouro::mpi {

inline constexpr std::size_t frame_bytes = 1 << 16;
/// Longer data travels in pieces.
inline constexpr std::size_t longest_tail = 1 << 15;

/// The bytes that follow a record.
using Tail = std::span<const std::byte>;

template <typename Items>
Tail tail_of(const Items& items) {
    return std::as_bytes(std::span(items));
}

inline std::string_view text_in(Tail tail) {
    return {reinterpret_cast<const char*>(tail.data()), tail.size()};
}

template <typename Item>
std::vector<Item> items_in(Tail tail) {
    std::vector<Item> items(tail.size() / sizeof(Item));
    if (!items.empty()) std::memcpy(items.data(), tail.data(), items.size() * sizeof(Item));
    return items;
}

struct RecordHeader {
    std::uint32_t kind;
    std::uint32_t tail_bytes;
};

/// Writes the kinds of record of `Variant` into memory that it is lent. It never allocates, so signal handlers may too.
template <typename Variant>
class FrameWriter {
public:
    explicit FrameWriter(std::span<std::byte> memory) : memory_(memory) {}

    /// It keeps room for a last record without a tail.
    [[nodiscard]] bool has_room_for(std::size_t tail_bytes) const {
        return used_ + 2 * (sizeof(RecordHeader) + sizeof(Variant)) + tail_bytes <= memory_.size();
    }
    [[nodiscard]] bool is_empty() const { return used_ == 0; }

    /// Returns the tail, for the caller to fill.
    template <typename Record>
    std::span<std::byte> add(const Record& record, std::size_t tail_bytes) {
        static_assert(std::is_trivially_copyable_v<Record>);
        const RecordHeader header{boost::mp11::mp_find<Variant, Record>::value, static_cast<std::uint32_t>(tail_bytes)};
        std::memcpy(next(sizeof header).data(), &header, sizeof header);
        std::memcpy(next(sizeof record).data(), &record, sizeof record);
        return next(tail_bytes);
    }
    template <typename Record>
    void add(const Record& record, Tail tail = {}) {
        std::ranges::copy(tail, add(record, tail.size()).begin());
    }

    /// The frame, which lasts until the next `add`.
    Tail take() { return memory_.first(std::exchange(used_, 0)); }

private:
    std::span<std::byte> next(std::size_t bytes) { return memory_.subspan(std::exchange(used_, used_ + bytes), bytes); }

    std::span<std::byte> memory_;
    std::size_t used_ = 0;
};

/// Calls `visit` with each record and its tail.
template <typename Variant, typename Visit>
void read_frame(Tail frame, Visit visit) {
    while (!frame.empty()) {
        RecordHeader header{};
        std::memcpy(&header, frame.data(), sizeof header);
        boost::mp11::mp_with_index<std::variant_size_v<Variant>>(header.kind, [&](auto kind) {
            std::variant_alternative_t<kind, Variant> record{};
            std::memcpy(static_cast<void*>(&record), &frame[sizeof header], sizeof record);
            frame = frame.subspan(sizeof header + sizeof record);
            visit(record, frame.first(header.tail_bytes));
        });
        frame = frame.subspan(header.tail_bytes);
    }
}

}  // namespace ouro::mpi
