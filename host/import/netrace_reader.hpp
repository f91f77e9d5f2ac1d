#pragma once

#include <boost/iostreams/filtering_stream.hpp>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <vector>

#include "support/cycle.hpp"
#include "support/errors.hpp"

namespace ouro {

/// Reads a trace in netrace's format 1.0, compressed by bzip2 or not, a packet at a time. Throws BadInput.
class NetraceReader {
public:
    /// A phase of the traced program. Regions follow each other in the file.
    struct Region {
        Cycle cycles;
        std::uint64_t packets;
    };
    struct Packet {
        Cycle cycle;
        std::uint32_t id;
        int source;
        int destination;
        int bytes;
        std::vector<std::uint32_t> dependants;  ///< The ids of the packets that wait for this one.
    };

    explicit NetraceReader(const std::filesystem::path& file);

    [[nodiscard]] int nodes() const { return nodes_; }
    [[nodiscard]] std::uint64_t packets() const { return packets_; }
    [[nodiscard]] const std::vector<Region>& regions() const { return regions_; }

    Packet next();
    /// Once all `packets` are read, this checks the end of the file, and with it bzip2's checksum.
    void finish();

private:
    template <typename Number>
    Number read();
    void skip(std::size_t bytes);
    /// Says where in the file the reader is.
    [[nodiscard]] BadInput refusal(std::string_view what) const;

    std::filesystem::path file_;
    std::ifstream stored_;
    boost::iostreams::filtering_istream bytes_;
    int nodes_ = 0;
    std::uint64_t packets_ = 0;
    std::vector<Region> regions_;
    std::uint64_t packets_begun_ = 0;
};

}  // namespace ouro
