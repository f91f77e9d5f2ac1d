#pragma once

#include <otf2/otf2.h>

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "otf2/event_log.hpp"

namespace ouro::otf2 {

/// Numbers what a trace's events refer to, and writes its definitions once the events are written.
/// A rank is the location and the process of its own number.
class Definitions {
public:
    static constexpr OTF2_AttributeRef site_attribute = 0;

    explicit Definitions(const EventLog& log);

    OTF2_RegionRef region(std::string_view call);
    OTF2_StringRef site(mpi::Address address);
    [[nodiscard]] OTF2_CommRef communicator(mpi::CommunicatorId id) const { return communicators_.at(id).number; }
    /// A rank of MPI_COMM_WORLD, as its own group of the communicator counts it.
    [[nodiscard]] std::uint32_t place(mpi::CommunicatorId id, int rank) const {
        return communicators_.at(id).places.at(rank);
    }
    [[nodiscard]] std::uint32_t root(const Event& collective, int rank) const;

    /// `events` has a count for each rank.
    void write(OTF2_GlobalDefWriter* writer, const Torus& torus, const std::vector<std::uint64_t>& events);

private:
    struct Numbered {
        OTF2_CommRef number;
        std::unordered_map<int, std::uint32_t> places;
    };

    /// Defines a string on the spot, as it must precede its first use.
    OTF2_StringRef text(const std::string& value);
    OTF2_GroupRef group(OTF2_GroupType type, const std::vector<int>& ranks);
    void write_machine(const Torus& torus, const std::vector<std::uint64_t>& events);
    void write_regions();
    void write_communicators();

    const EventLog& log_;
    std::map<mpi::CommunicatorId, Numbered> communicators_;
    std::map<std::string_view, OTF2_RegionRef> region_numbers_;
    std::vector<std::string_view> regions_;
    std::unordered_map<mpi::Address, OTF2_StringRef> site_numbers_;
    std::vector<mpi::Address> sites_;
    OTF2_GlobalDefWriter* writer_ = nullptr;
    OTF2_StringRef strings_ = 0;
    OTF2_StringRef no_text_ = 0;
    OTF2_GroupRef groups_ = 0;
};

}  // namespace ouro::otf2
