#include "mapping/scotch_start.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <tuple>

// It needs <cstdint> and <cstdio> before it.
#include <scotch.h>

#include "support/errors.hpp"

namespace ouro::mapping {
namespace {

void check_scotch(int status) {
    if (status != 0) throw RunFailure("Scotch could not map the ranks");
}

template <typename Object, int (*Init)(Object*), void (*Exit)(Object*)>
class ScotchObject {
public:
    ScotchObject() { check_scotch(Init(&object_)); }
    ScotchObject(const ScotchObject&) = delete;
    ScotchObject& operator=(const ScotchObject&) = delete;
    ~ScotchObject() { Exit(&object_); }

    operator Object*() { return &object_; }

private:
    Object object_{};
};

struct ScotchArrays {
    std::vector<SCOTCH_Num> starts{0};
    std::vector<SCOTCH_Num> partners;
    std::vector<SCOTCH_Num> weights;
};

ScotchArrays scotch_arrays(const TrafficGraph& traffic) {
    // Scotch sums weights times hops in 32 bits.
    constexpr std::int64_t most_weight = 1 << 22;
    const std::int64_t unit = traffic.total_bytes() / most_weight + 1;
    ScotchArrays arrays;
    for (int rank = 0; rank < traffic.ranks(); ++rank) {
        for (const Partner& partner : traffic.partners(rank)) {
            arrays.partners.push_back(partner.rank);
            arrays.weights.push_back(static_cast<SCOTCH_Num>((partner.bytes + unit - 1) / unit));
        }
        arrays.starts.push_back(static_cast<SCOTCH_Num>(arrays.partners.size()));
    }
    return arrays;
}

int describe_target(SCOTCH_Arch* target, const Torus& torus, const Coordinates& box) {
    const bool wraps = !torus.is_mesh() && box[0] * box[1] * box[2] == torus.node_count();
    if (box[2] == 1) return (wraps ? SCOTCH_archTorus2 : SCOTCH_archMesh2)(target, box[0], box[1]);
    return (wraps ? SCOTCH_archTorus3 : SCOTCH_archMesh3)(target, box[0], box[1], box[2]);
}

}  // namespace

Mapping scotch_mapping(const TrafficGraph& traffic, const Torus& torus, const Coordinates& box, int attempt) {
    // One thread and a generator of its own make the result the same on every machine.
    ScotchObject<SCOTCH_Context, SCOTCH_contextInit, SCOTCH_contextExit> context;
    check_scotch(SCOTCH_contextOptionSetNum(context, SCOTCH_OPTIONNUMDETERMINISTIC, 1));
    check_scotch(SCOTCH_contextRandomClone(context));
    SCOTCH_contextRandomSeed(context, attempt + 1);
    check_scotch(SCOTCH_contextThreadSpawn(context, 1, nullptr));

    const ScotchArrays arrays = scotch_arrays(traffic);
    ScotchObject<SCOTCH_Graph, SCOTCH_graphInit, SCOTCH_graphExit> graph;
    ScotchObject<SCOTCH_Graph, SCOTCH_graphInit, SCOTCH_graphExit> graph_in_context;
    check_scotch(SCOTCH_graphBuild(graph, 0, traffic.ranks(), arrays.starts.data(), nullptr, nullptr, nullptr,
                                   arrays.starts.back(), arrays.partners.data(), arrays.weights.data()));
    check_scotch(SCOTCH_contextBindGraph(context, graph, graph_in_context));

    ScotchObject<SCOTCH_Arch, SCOTCH_archInit, SCOTCH_archExit> target;
    ScotchObject<SCOTCH_Strat, SCOTCH_stratInit, SCOTCH_stratExit> strategy;
    check_scotch(describe_target(target, torus, box));
    check_scotch(
        SCOTCH_stratGraphMapBuild(strategy, SCOTCH_STRATQUALITY | SCOTCH_STRATBALANCE, SCOTCH_archSize(target), 0));
    std::vector<SCOTCH_Num> places(traffic.ranks());
    check_scotch(SCOTCH_graphMap(graph_in_context, target, strategy, places.data()));

    Mapping mapping;
    for (const int place : places) {
        mapping.push_back(torus.node_at({place % box[0], place / box[0] % box[1], place / (box[0] * box[1])}));
    }
    return mapping;
}

Coordinates box_of(int nodes, const Torus& torus) {
    const auto size = [](const Coordinates& box) {
        return std::tuple(box[0] + box[1] + box[2], box[0] * box[1] * box[2]);
    };
    Coordinates best{torus.side(0), torus.side(1), torus.side(2)};
    for (const Node corner : torus.nodes()) {
        Coordinates box = torus.coordinates(corner);
        for (int& side : box) ++side;
        if (box[0] * box[1] * box[2] >= nodes && size(box) < size(best)) best = box;
    }
    return best;
}

}  // namespace ouro::mapping
