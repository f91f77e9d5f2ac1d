#include "workloads/redistribution/planning.hpp"

#include <new>
#include <optional>

#include "workloads/redistribution/planner/localization.hpp"

namespace ouro::redistribution {
namespace {

/// Whatever takes a table of all pairs is worked out once, by this rank.
constexpr int planning_rank = 0;
constexpr int transfers_tag = 1;
constexpr int max_torus_side = 1024;

static_assert(OURO_REDIST_ERR_BLOCK + static_cast<int>(Fault::method) == OURO_REDIST_ERR_SCHEDULE);
static_assert(static_cast<int>(Method::guo) == OURO_REDIST_GUO);
static_assert(static_cast<int>(Keep::most) == OURO_REDIST_KEEP_MOST);

Machine read_machine(const ouro_redist_spec& spec, int rank_count) {
    Machine machine;
    if (spec.torus[0] == 0) return machine;
    for (const int axis : {0, 1, 2}) {
        if (spec.torus[axis] < 0 || spec.torus[axis] > max_torus_side) throw Failure{OURO_REDIST_ERR_ARGUMENT};
        machine.sides[axis] = std::max(spec.torus[axis], 1);
    }
    for (int rank = 0; rank < rank_count; ++rank) {
        const int node = machine.nodes.emplace_back(spec.nodes == nullptr ? rank : spec.nodes[rank]);
        if (node < 0 || node >= machine.sides[0] * machine.sides[1] * machine.sides[2]) {
            throw Failure{OURO_REDIST_ERR_ARGUMENT};
        }
    }
    return machine;
}

void read_spec(const ouro_redist_spec* spec, int rank_count, Itinerary& itinerary) {
    if (spec == nullptr || spec->dimensions < 1 || spec->dimensions > 2 || spec->element_bytes < 1 || spec->keep < 0 ||
        spec->keep > OURO_REDIST_KEEP_MOST) {
        throw Failure{OURO_REDIST_ERR_ARGUMENT};
    }
    if (spec->schedule < 0 || spec->schedule > OURO_REDIST_GUO) throw Failure{OURO_REDIST_ERR_SCHEDULE};
    const auto pair = [&](const auto& values) { return Extents{values[0], spec->dimensions == 2 ? values[1] : 1}; };
    Problem& problem = itinerary.problem;
    problem = {pair(spec->elements),
               make_layout(pair(spec->from.block), pair(spec->from.grid), spec->from.ranks),
               make_layout(pair(spec->to.block), pair(spec->to.grid), spec->to.ranks),
               static_cast<Keep>(spec->keep),
               spec->keep == OURO_REDIST_KEEP_ELEMENT ? spec->keep_index : 0,
               read_machine(*spec, rank_count)};
    check(problem, rank_count);
    if (problem.elements[0] * problem.elements[1] > max_elements / spec->element_bytes) {
        throw Failure{OURO_REDIST_ERR_SIZE};
    }
    itinerary.method = static_cast<Method>(spec->schedule);
    itinerary.element_bytes = spec->element_bytes;
}

/// FNV-1a over whole numbers.
std::int64_t fingerprint(const Itinerary& itinerary) {
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325U;
    const auto add = [&](auto... values) {
        ((hash = (hash ^ static_cast<std::uint64_t>(values)) * 0x100'0000'01B3U), ...);
    };
    const Problem& problem = itinerary.problem;
    add(itinerary.method, itinerary.element_bytes, problem.elements[0], problem.elements[1], problem.keep,
        problem.kept_element);
    for (const Layout* layout : {&problem.from, &problem.to}) {
        for (const Cyclic& axis : layout->axes) add(axis.block, axis.places);
        for (const int rank : layout->ranks) add(rank);
    }
    return static_cast<std::int64_t>(hash);
}

void check_same_everywhere(const Itinerary& itinerary, MPI_Comm comm) {
    const std::int64_t own = fingerprint(itinerary);
    std::array extremes{own, ~own};
    MPI_Allreduce(MPI_IN_PLACE, extremes.data(), 2, MPI_INT64_T, MPI_MAX, comm);
    if (extremes[0] != ~extremes[1]) throw Failure{OURO_REDIST_ERR_MISMATCH};
}

std::vector<Transfer> transfers_of(const Schedule& schedule, Side side, const Layout& layout, int rank) {
    const int place = layout.place_of(rank);
    return place == nobody ? std::vector<Transfer>() : schedule.transfers(side, place);
}

/// From the planning rank, which alone has a schedule, to each rank of the layout.
std::vector<Transfer> hand_out(const std::optional<Schedule>& schedule, Side side, const Layout& layout, int rank,
                               MPI_Comm comm) {
    if (schedule) {
        for (const int other : layout.ranks) {
            if (other == rank) continue;
            const auto transfers = transfers_of(*schedule, side, layout, other);
            MPI_Send(transfers.data(), static_cast<int>(transfers.size() * sizeof(Transfer)), MPI_BYTE, other,
                     transfers_tag, comm);
        }
        return transfers_of(*schedule, side, layout, rank);
    }
    if (layout.place_of(rank) == nobody) return {};
    MPI_Status status;
    int bytes = 0;
    MPI_Probe(planning_rank, transfers_tag, comm, &status);
    MPI_Get_count(&status, MPI_BYTE, &bytes);
    std::vector<Transfer> transfers(bytes / sizeof(Transfer));
    MPI_Recv(transfers.data(), bytes, MPI_BYTE, planning_rank, transfers_tag, comm, MPI_STATUS_IGNORE);
    return transfers;
}

}  // namespace

void all_or_none(MPI_Comm comm, const std::function<void()>& work) {
    int code = OURO_REDIST_SUCCESS;
    try {
        work();
    } catch (const Failure& failure) {
        code = failure.code;
    } catch (const Refusal& refusal) {
        code = OURO_REDIST_ERR_BLOCK + static_cast<int>(refusal.fault);
    } catch (const std::bad_alloc&) {
        code = OURO_REDIST_ERR_MEMORY;
    }
    MPI_Allreduce(MPI_IN_PLACE, &code, 1, MPI_INT, MPI_MAX, comm);
    if (code != OURO_REDIST_SUCCESS) throw Failure{code};
}

Itinerary plan_together(const ouro_redist_spec* spec, MPI_Comm comm) {
    Itinerary itinerary;
    Problem& problem = itinerary.problem;
    int rank_count = 0;
    MPI_Comm_size(comm, &rank_count);
    MPI_Comm_rank(comm, &itinerary.rank);
    all_or_none(comm, [&] { read_spec(spec, rank_count, itinerary); });
    check_same_everywhere(itinerary, comm);

    if (problem.keep != Keep::as_placed) {
        all_or_none(comm, [&] {
            if (itinerary.rank == planning_rank) problem.to.ranks = localized_ranks(problem);
        });
        MPI_Bcast(problem.to.ranks.data(), problem.to.places(), MPI_INT, planning_rank, comm);
    }

    const bool each_alone = Schedule::has_closed_form(problem, itinerary.method);
    std::optional<Schedule> schedule;
    all_or_none(comm, [&] {
        if (each_alone || itinerary.rank == planning_rank) schedule.emplace(problem, itinerary.method);
    });
    const auto own_transfers = [&](Side side, const Layout& layout) {
        return each_alone ? transfers_of(*schedule, side, layout, itinerary.rank)
                          : hand_out(schedule, side, layout, itinerary.rank, comm);
    };
    itinerary.sends = own_transfers(Side::source, problem.from);
    itinerary.receives = own_transfers(Side::target, problem.to);
    return itinerary;
}

}  // namespace ouro::redistribution
