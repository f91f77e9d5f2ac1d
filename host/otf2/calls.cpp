#include "otf2/calls.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <map>
#include <string>

namespace ouro::otf2 {

bool is_nonblocking(std::string_view call) {
    return (call.starts_with("MPI_I") && !call.starts_with("MPI_In")) || call.starts_with("MPI_Start") ||
           call == "MPI_Comm_idup";
}

CallClass class_of(std::string_view call) {
    static const std::map<std::string, CallClass> collectives{
        {"barrier", {OTF2_REGION_ROLE_BARRIER, OTF2_COLLECTIVE_OP_BARRIER}},
        {"bcast", {OTF2_REGION_ROLE_COLL_ONE2ALL, OTF2_COLLECTIVE_OP_BCAST}},
        {"scatter", {OTF2_REGION_ROLE_COLL_ONE2ALL, OTF2_COLLECTIVE_OP_SCATTER}},
        {"scatterv", {OTF2_REGION_ROLE_COLL_ONE2ALL, OTF2_COLLECTIVE_OP_SCATTERV}},
        {"gather", {OTF2_REGION_ROLE_COLL_ALL2ONE, OTF2_COLLECTIVE_OP_GATHER}},
        {"gatherv", {OTF2_REGION_ROLE_COLL_ALL2ONE, OTF2_COLLECTIVE_OP_GATHERV}},
        {"reduce", {OTF2_REGION_ROLE_COLL_ALL2ONE, OTF2_COLLECTIVE_OP_REDUCE}},
        {"allgather", {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLGATHER}},
        {"allgatherv", {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLGATHERV}},
        {"allreduce", {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLREDUCE}},
        {"alltoall", {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLTOALL}},
        {"alltoallv", {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLTOALLV}},
        {"alltoallw", {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLTOALLW}},
        {"reduce_scatter", {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_REDUCE_SCATTER}},
        {"reduce_scatter_block", {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_REDUCE_SCATTER_BLOCK}},
        {"scan", {OTF2_REGION_ROLE_COLL_OTHER, OTF2_COLLECTIVE_OP_SCAN}},
        {"exscan", {OTF2_REGION_ROLE_COLL_OTHER, OTF2_COLLECTIVE_OP_EXSCAN}}};
    const std::string_view prefix = is_nonblocking(call) ? "MPI_I" : "MPI_";
    if (!call.starts_with("MPI_")) return {OTF2_REGION_ROLE_FUNCTION};
    const std::string name = boost::to_lower_copy(std::string(call.substr(prefix.size())), std::locale::classic());
    if (const auto found = collectives.find(name); found != collectives.end()) return found->second;
    const bool moves_a_message = name.find("send") != std::string::npos || name.find("recv") != std::string::npos;
    return {moves_a_message ? OTF2_RegionRole{OTF2_REGION_ROLE_POINT2POINT}
                            : OTF2_RegionRole{OTF2_REGION_ROLE_FUNCTION}};
}

}  // namespace ouro::otf2
