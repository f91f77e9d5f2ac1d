// Graph topologies, whole and distributed.
#include "mpi/api/library_collectives.hpp"
#include "mpi/api/new_communicators.hpp"
#include "mpi/api/reordering.hpp"

namespace ouro::mpi {
namespace {

Graph graph_from(const Communicator& parent, int vertices, const int ends[], const int neighbours[]) {
    require(vertices >= 0 && vertices <= parent.group->size(), MPI_ERR_ARG, "a graph of {} does not fit {} ranks",
            vertices, parent.group->size());
    Graph graph;
    for (int start = 0; const int end : std::span(ends, vertices)) {
        require(end >= start, MPI_ERR_ARG, "the graph's index falls from {} to {}", start, end);
        for (const int neighbour : graph.emplace_back(neighbours + std::exchange(start, end), neighbours + end)) {
            require(neighbour >= 0 && neighbour < vertices, MPI_ERR_RANK, "the graph has no rank {}", neighbour);
        }
    }
    return graph;
}

std::vector<Edge> edges_of(const Graph& graph) {
    std::vector<Edge> edges;
    for (int vertex = 0; vertex < std::ssize(graph); ++vertex) {
        for (const int neighbour : graph[vertex]) edges.push_back({vertex, neighbour, 1});
    }
    return edges;
}

Edge checked_edge(const Communicator& parent, int source, int destination, const int* weights, std::size_t index) {
    (void)parent.world_rank(source), (void)parent.world_rank(destination);
    const int weight = weights == MPI_UNWEIGHTED ? 1 : weights[index];
    require(weight >= 0, MPI_ERR_ARG, "a weight of {} is negative", weight);
    return {source, destination, weight};
}

/// `in` and `out` are each the edges of all ranks.
MPI_Comm distribute(Session& session, const CommunicatorPointer& parent, std::vector<Edge> in, std::vector<Edge> out,
                    bool is_weighted, bool reorders) {
    std::vector<int> members = agreed_order(session, parent, parent->group->size(), out, reorders);
    const auto own = std::ranges::find(members, session.rank.number()) - members.begin();
    std::erase_if(in, [&](const Edge& edge) { return edge.destination != own; });
    std::erase_if(out, [&](const Edge& edge) { return edge.source != own; });
    return create_topology(session, parent, std::move(members),
                           DistributedGraph{std::move(in), std::move(out), is_weighted});
}

void copy_edges(const std::vector<Edge>& edges, int Edge::*end, int room, int ranks[], int weights[]) {
    for (std::size_t index = 0; index < std::min(edges.size(), checked_count(room)); ++index) {
        ranks[index] = edges[index].*end;
        if (weights != MPI_UNWEIGHTED) weights[index] = edges[index].weight;
    }
}

const std::vector<int>& graph_neighbours(Session& session, MPI_Comm comm, int rank) {
    const auto communicator = session.communicator(comm);
    (void)communicator->world_rank(rank);
    return communicator->topology_as<Graph>()[rank];
}

}  // namespace

extern "C" {

int MPI_Graph_create(MPI_Comm old, int vertices, const int ends[], const int neighbours[], int reorder,
                     MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto parent = session.communicator(old);
        const Graph graph = graph_from(*parent, vertices, ends, neighbours);
        given(comm) = create_topology(session, parent,
                                      agreed_order(session, parent, vertices, edges_of(graph), reorder != 0), graph);
    });
}

int MPI_Graph_map(MPI_Comm comm, int vertices, const int ends[], const int neighbours[], int* rank) {
    return local_call([&](Session& session) {
        const auto parent = session.communicator(comm);
        const Group order(closest_order(session.rank, *parent->group, vertices,
                                        edges_of(graph_from(*parent, vertices, ends, neighbours))));
        given(rank) = order.place_of(session.rank.number()).value_or(MPI_UNDEFINED);
    });
}

int MPI_Graphdims_get(MPI_Comm comm, int* vertices, int* edges) {
    return local_call([&](Session& session) {
        const Graph& graph = session.communicator(comm)->topology_as<Graph>();
        given(vertices) = static_cast<int>(graph.size());
        given(edges) = static_cast<int>(edges_of(graph).size());
    });
}

int MPI_Graph_get(MPI_Comm comm, int vertex_room, int edge_room, int ends[], int neighbours[]) {
    return local_call([&](Session& session) {
        const Graph& graph = session.communicator(comm)->topology_as<Graph>();
        require(vertex_room >= std::ssize(graph) && edge_room >= std::ssize(edges_of(graph)), MPI_ERR_ARG,
                "the arrays are shorter than MPI_Graphdims_get says");
        for (int* next = neighbours; const auto& list : graph) {
            next = std::ranges::copy(list, next).out;
            *ends++ = static_cast<int>(next - neighbours);
        }
    });
}

int MPI_Graph_neighbors_count(MPI_Comm comm, int rank, int* count) {
    return local_call(
        [&](Session& session) { given(count) = static_cast<int>(graph_neighbours(session, comm, rank).size()); });
}

int MPI_Graph_neighbors(MPI_Comm comm, int rank, int room, int neighbours[]) {
    return local_call([&](Session& session) {
        const auto& list = graph_neighbours(session, comm, rank);
        std::copy_n(list.begin(), std::min(list.size(), checked_count(room)), neighbours);
    });
}

int MPI_Dist_graph_create(MPI_Comm old, int count, const int sources[], const int degrees[], const int destinations[],
                          const int weights[], MPI_Info /*info*/, int reorder, MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto parent = session.communicator(old);
        parent->require_one_group();
        std::vector<Edge> edges;
        for (std::size_t index = 0; index < checked_count(count); ++index) {
            for (std::size_t left = checked_count(degrees[index]); left > 0; --left) {
                edges.push_back(
                    checked_edge(*parent, sources[index], destinations[edges.size()], weights, edges.size()));
            }
        }
        edges = concatenate_all(session, parent, edges);
        given(comm) = distribute(session, parent, edges, edges, weights != MPI_UNWEIGHTED, reorder != 0);
    });
}

int MPI_Dist_graph_create_adjacent(MPI_Comm old, int in_count, const int sources[], const int in_weights[],
                                   int out_count, const int destinations[], const int out_weights[], MPI_Info /*info*/,
                                   int reorder, MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto parent = session.communicator(old);
        parent->require_one_group();
        std::vector<Edge> in;
        std::vector<Edge> out;
        while (in.size() < checked_count(in_count))
            in.push_back(checked_edge(*parent, sources[in.size()], parent->rank, in_weights, in.size()));
        while (out.size() < checked_count(out_count))
            out.push_back(checked_edge(*parent, parent->rank, destinations[out.size()], out_weights, out.size()));
        if (reorder != 0) {
            in = concatenate_all(session, parent, in);
            out = concatenate_all(session, parent, out);
        }
        given(comm) =
            distribute(session, parent, std::move(in), std::move(out), in_weights != MPI_UNWEIGHTED, reorder != 0);
    });
}

int MPI_Dist_graph_neighbors_count(MPI_Comm comm, int* in_count, int* out_count, int* is_weighted) {
    return local_call([&](Session& session) {
        const auto& graph = session.communicator(comm)->topology_as<DistributedGraph>();
        given(in_count) = static_cast<int>(graph.in.size());
        given(out_count) = static_cast<int>(graph.out.size());
        given(is_weighted) = graph.is_weighted;
    });
}

int MPI_Dist_graph_neighbors(MPI_Comm comm, int in_room, int sources[], int in_weights[], int out_room,
                             int destinations[], int out_weights[]) {
    return local_call([&](Session& session) {
        const auto& graph = session.communicator(comm)->topology_as<DistributedGraph>();
        copy_edges(graph.in, &Edge::source, in_room, sources, graph.is_weighted ? in_weights : MPI_UNWEIGHTED);
        copy_edges(graph.out, &Edge::destination, out_room, destinations,
                   graph.is_weighted ? out_weights : MPI_UNWEIGHTED);
    });
}
}

}  // namespace ouro::mpi
