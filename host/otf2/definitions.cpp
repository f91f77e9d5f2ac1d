#include "otf2/definitions.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "otf2/calls.hpp"

namespace ouro::otf2 {

Definitions::Definitions(const EventLog& log) : log_(log) {
    for (const auto& [id, groups] : log.communicators()) {
        Numbered numbered{static_cast<OTF2_CommRef>(communicators_.size())};
        for (const auto* ranks : {&groups.members, &groups.remote}) {
            for (std::uint32_t place = 0; place < ranks->size(); ++place) numbered.places[(*ranks)[place]] = place;
        }
        communicators_.emplace(id, std::move(numbered));
    }
}

OTF2_RegionRef Definitions::region(std::string_view call) {
    const auto [found, is_new] = region_numbers_.try_emplace(call, regions_.size());
    if (is_new) regions_.push_back(call);
    return found->second;
}

OTF2_StringRef Definitions::site(mpi::Address address) {
    const auto [found, is_new] = site_numbers_.try_emplace(address, sites_.size());
    if (is_new) sites_.push_back(address);
    return found->second;
}

std::uint32_t Definitions::root(const Event& collective, int rank) const {
    const bool is_between_groups = !log_.communicators().at(collective.communicator).remote.empty();
    if (is_between_groups && collective.peer == rank) return OTF2_COLLECTIVE_ROOT_SELF;
    if (collective.peer != Event::no_root) return place(collective.communicator, collective.peer);
    const OTF2_RegionRole role = class_of(collective.call).role;
    const bool has_root = role == OTF2_REGION_ROLE_COLL_ONE2ALL || role == OTF2_REGION_ROLE_COLL_ALL2ONE;
    return has_root ? OTF2_COLLECTIVE_ROOT_THIS_GROUP : OTF2_COLLECTIVE_ROOT_NONE;
}

OTF2_StringRef Definitions::text(const std::string& value) {
    OTF2_GlobalDefWriter_WriteString(writer_, strings_, value.c_str());
    return strings_++;
}

OTF2_GroupRef Definitions::group(OTF2_GroupType type, const std::vector<int>& ranks) {
    const std::vector<std::uint64_t> members(ranks.begin(), ranks.end());
    OTF2_GlobalDefWriter_WriteGroup(writer_, groups_, no_text_, type, OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE,
                                    static_cast<std::uint32_t>(members.size()), members.data());
    return groups_++;
}

void Definitions::write(OTF2_GlobalDefWriter* writer, const Torus& torus, const std::vector<std::uint64_t>& events) {
    writer_ = writer;
    OTF2_GlobalDefWriter_WriteClockProperties(writer_, std::llround(log_.options().clock_mhz * 1e6), 0, log_.end(),
                                              OTF2_UNDEFINED_TIMESTAMP);
    // Events have taken these for the first strings.
    for (const mpi::Address address : sites_) text(log_.symbols().site(address));
    no_text_ = text("");
    OTF2_GlobalDefWriter_WriteAttribute(writer_, site_attribute, text("site"), text("Where the call is made"),
                                        OTF2_TYPE_STRING);
    OTF2_GlobalDefWriter_WriteParadigm(writer_, OTF2_PARADIGM_MPI, text("MPI"), OTF2_PARADIGM_CLASS_PROCESS);
    write_machine(torus, events);
    write_regions();
    write_communicators();
}

void Definitions::write_machine(const Torus& torus, const std::vector<std::uint64_t>& events) {
    constexpr OTF2_SystemTreeNodeRef machine = 0;
    OTF2_GlobalDefWriter_WriteSystemTreeNode(writer_, machine, text(torus.title()), text("machine"),
                                             OTF2_UNDEFINED_SYSTEM_TREE_NODE);
    const OTF2_StringRef node_class = text("node");
    std::map<Node, OTF2_SystemTreeNodeRef> nodes;
    for (std::uint32_t rank = 0; rank < events.size(); ++rank) {
        const Node node = log_.options().placement.nodes[rank];
        if (nodes.try_emplace(node, nodes.size() + 1).second) {
            OTF2_GlobalDefWriter_WriteSystemTreeNode(writer_, nodes[node], text(fmt::format("node {}", number(node))),
                                                     node_class, machine);
        }
        const OTF2_StringRef name = text(fmt::format("rank {}", rank));
        OTF2_GlobalDefWriter_WriteLocationGroup(writer_, rank, name, OTF2_LOCATION_GROUP_TYPE_PROCESS, nodes[node],
                                                OTF2_UNDEFINED_LOCATION_GROUP);
        OTF2_GlobalDefWriter_WriteLocation(writer_, rank, name, OTF2_LOCATION_TYPE_CPU_THREAD, events[rank], rank);
    }
}

void Definitions::write_regions() {
    for (const std::string_view call : regions_) {
        const OTF2_StringRef name = text(std::string(call));
        OTF2_GlobalDefWriter_WriteRegion(writer_, region(call), name, name, no_text_, class_of(call).role,
                                         call.starts_with("MPI_") ? OTF2_PARADIGM_MPI : OTF2_PARADIGM_USER,
                                         OTF2_REGION_FLAG_NONE, no_text_, 0, 0);
    }
}

void Definitions::write_communicators() {
    std::vector<int> everyone(log_.options().placement.ranks());
    std::iota(everyone.begin(), everyone.end(), 0);
    group(OTF2_GROUP_TYPE_COMM_LOCATIONS, everyone);
    for (const auto& [id, groups] : log_.communicators()) {
        const OTF2_CommRef self = communicator(id);
        const OTF2_StringRef name =
            text(id == mpi::CommunicatorId{} ? "MPI_COMM_WORLD" : fmt::format("communicator {}", self));
        const OTF2_GroupRef members = group(OTF2_GROUP_TYPE_COMM_GROUP, groups.members);
        if (groups.remote.empty()) {
            OTF2_GlobalDefWriter_WriteComm(writer_, self, name, members, OTF2_UNDEFINED_COMM, OTF2_COMM_FLAG_NONE);
        } else {
            OTF2_GlobalDefWriter_WriteInterComm(writer_, self, name, members,
                                                group(OTF2_GROUP_TYPE_COMM_GROUP, groups.remote), OTF2_UNDEFINED_COMM,
                                                OTF2_COMM_FLAG_NONE);
        }
    }
}

}  // namespace ouro::otf2
