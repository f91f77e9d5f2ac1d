#include "import/netrace_reader.hpp"

#include <fmt/format.h>

#include <boost/endian/buffers.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <climits>
#include <cstring>
#include <optional>

#include "support/text.hpp"

namespace ouro {
namespace {

/// By the packet's type: 8 bytes alone, or with a cache line of 64.
std::optional<int> netrace_bytes(int type) {
    for (const int with_line : {2, 3, 4, 6, 16, 30}) {
        if (type == with_line) return 72;
    }
    for (const int alone : {1, 5, 13, 14, 15, 25, 27, 28, 29}) {
        if (type == alone) return 8;
    }
    return std::nullopt;
}

}  // namespace

template <typename Number>
Number NetraceReader::read() {
    boost::endian::endian_buffer<boost::endian::order::little, Number, CHAR_BIT * sizeof(Number)> stored{};
    if (!bytes_.read(reinterpret_cast<char*>(stored.data()), sizeof stored))
        throw refusal("the file is cut short or damaged");
    return stored.value();
}

void NetraceReader::skip(std::size_t bytes) {
    for (; bytes > 0; --bytes) read<std::uint8_t>();
}

BadInput NetraceReader::refusal(std::string_view what) const {
    const auto place = packets_begun_ == 0 ? "the header" : "packet " + with_commas(packets_begun_);
    return BadInput{fmt::format("{}: in {}: {}", file_.string(), place, what)};
}

NetraceReader::NetraceReader(const std::filesystem::path& file) : file_(file), stored_(file, std::ios::binary) {
    constexpr std::uint32_t magic = 0x484A'5455;
    constexpr std::uint32_t float_one = 0x3F80'0000;
    constexpr std::size_t name_bytes = 30;
    constexpr std::uint32_t longest_notes = 8191;
    constexpr std::uint32_t most_regions = 100;
    if (!stored_) throw BadInput(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
    if (stored_.peek() == 'B') bytes_.push(boost::iostreams::bzip2_decompressor());
    bytes_.push(stored_);

    if (read<std::uint32_t>() != magic) throw refusal("this is not a netrace trace");
    if (read<std::uint32_t>() != float_one) throw refusal("the format's version is not 1.0");
    skip(name_bytes);
    nodes_ = read<std::uint8_t>();
    skip(1 + sizeof(Cycle));
    packets_ = read<std::uint64_t>();
    const auto notes = read<std::uint32_t>();
    const auto regions = read<std::uint32_t>();
    if (nodes_ == 0 || notes > longest_notes || regions > most_regions) throw refusal("the file is damaged");
    skip(2 * sizeof(std::uint32_t) + notes);
    for (std::uint32_t region = 0; region < regions; ++region) {
        skip(sizeof(std::uint64_t));  // Its offset, which is of no use in a stream.
        regions_.push_back({read<std::uint64_t>(), read<std::uint64_t>()});
    }
}

NetraceReader::Packet NetraceReader::next() {
    ++packets_begun_;
    Packet packet{.cycle = read<std::uint64_t>(), .id = read<std::uint32_t>()};
    skip(sizeof(std::uint32_t));  // The address.
    const int type = read<std::uint8_t>();
    packet.source = read<std::uint8_t>();
    packet.destination = read<std::uint8_t>();
    skip(1);  // The kinds of cache at both ends.
    packet.dependants.resize(read<std::uint8_t>());
    for (std::uint32_t& id : packet.dependants) id = read<std::uint32_t>();

    const auto bytes = netrace_bytes(type);
    if (!bytes) throw refusal(fmt::format("there is no packet type {}", type));
    packet.bytes = *bytes;
    if (const int node = std::max(packet.source, packet.destination); node >= nodes_) {
        throw refusal(fmt::format("node {} is not among the trace's {}", node, nodes_));
    }
    if (packet.cycle >= last_cycle) throw refusal(fmt::format("no run reaches cycle {}", with_commas(packet.cycle)));
    return packet;
}

void NetraceReader::finish() {
    const bool has_more = bytes_.peek() != std::char_traits<char>::eof();
    if (bytes_.bad()) throw refusal("the file is cut short or damaged");
    if (has_more) throw refusal("the header counts no more packets, but the file goes on");
}

}  // namespace ouro
