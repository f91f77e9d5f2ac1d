#include <ouro_redistribute.h>

#include <optional>
#include <utility>

#include "workloads/redistribution/courier.hpp"
#include "workloads/redistribution/planning.hpp"

namespace ouro::redistribution {
namespace {

/// Nothing if it cannot hold the part.
template <typename Byte, typename Void>
std::optional<Array<Byte>> array_for(const Part& part, Void* first, Count leading) {
    const auto [rows, columns] = part.extents();
    if ((leading != 0 && leading < rows) || (first == nullptr && rows * columns > 0)) return std::nullopt;
    return Array<Byte>{static_cast<Byte*>(first), leading == 0 ? rows : leading};
}

}  // namespace
}  // namespace ouro::redistribution

namespace redist = ouro::redistribution;

struct ouro_redist_plan {
    ouro_redist_plan(const redist::Itinerary& itinerary, MPI_Comm own_comm)
        : comm(own_comm),
          in_steps(itinerary.method != redist::Method::async),
          target_ranks(itinerary.problem.to.ranks),
          source(itinerary.problem, redist::Side::source, itinerary.rank, itinerary.element_bytes),
          target(itinerary.problem, redist::Side::target, itinerary.rank, itinerary.element_bytes),
          courier(comm, {source, itinerary.sends, target_ranks},
                  {target, itinerary.receives, itinerary.problem.from.ranks}, itinerary.element_bytes) {}

    MPI_Comm comm;
    bool in_steps;
    std::vector<int> target_ranks;
    redist::Part source;
    redist::Part target;
    redist::Courier courier;

    bool started = false;
    /// Where a started transfer goes, unless its arguments were bad.
    std::optional<redist::Array<std::byte>> destination;
};

int ouro_redist_create(const ouro_redist_spec* spec, MPI_Comm comm, ouro_redist_plan** plan) {
    if (plan != nullptr) *plan = nullptr;
    if (comm == MPI_COMM_NULL) return OURO_REDIST_ERR_ARGUMENT;
    MPI_Comm own_comm = MPI_COMM_NULL;
    MPI_Comm_dup(comm, &own_comm);
    try {
        const auto itinerary = redist::plan_together(plan == nullptr ? nullptr : spec, own_comm);
        std::unique_ptr<ouro_redist_plan> made;
        redist::all_or_none(own_comm, [&] { made = std::make_unique<ouro_redist_plan>(itinerary, own_comm); });
        *plan = made.release();
        return OURO_REDIST_SUCCESS;
    } catch (const redist::Failure& failure) {
        MPI_Comm_free(&own_comm);
        return failure.code;
    }
}

void ouro_redist_free(ouro_redist_plan* plan) {
    if (plan == nullptr) return;
    if (plan->started) plan->courier.finish();
    MPI_Comm_free(&plan->comm);
    delete plan;
}

int ouro_redist_execute(ouro_redist_plan* plan, const void* source, int64_t source_leading, void* target,
                        int64_t target_leading) {
    if (plan == nullptr) return OURO_REDIST_ERR_ARGUMENT;
    if (plan->started) return OURO_REDIST_ERR_STATE;
    const auto from = redist::array_for<const std::byte>(plan->source, source, source_leading);
    const auto to = redist::array_for<std::byte>(plan->target, target, target_leading);
    const bool ready = from && to;
    if (ready) plan->source.pack(*from);
    if (!plan->in_steps) plan->courier.start(ready);
    const bool whole = plan->in_steps ? plan->courier.run_in_steps(ready) : plan->courier.finish();
    if (!ready) return OURO_REDIST_ERR_ARGUMENT;
    if (!whole) return OURO_REDIST_ERR_PEER;
    plan->source.copy_kept(*from, plan->target, *to);
    plan->target.unpack(*to);
    return OURO_REDIST_SUCCESS;
}

int ouro_redist_start(ouro_redist_plan* plan, const void* source, int64_t source_leading, void* target,
                      int64_t target_leading) {
    if (plan == nullptr) return OURO_REDIST_ERR_ARGUMENT;
    if (std::exchange(plan->started, true)) return OURO_REDIST_ERR_STATE;
    const auto from = redist::array_for<const std::byte>(plan->source, source, source_leading);
    plan->destination = from ? redist::array_for<std::byte>(plan->target, target, target_leading) : std::nullopt;
    if (!plan->destination) {
        plan->courier.start(false);
        return OURO_REDIST_ERR_ARGUMENT;
    }
    plan->source.pack(*from);
    plan->courier.start(true);
    plan->source.copy_kept(*from, plan->target, *plan->destination);
    return OURO_REDIST_SUCCESS;
}

int ouro_redist_finish(ouro_redist_plan* plan) {
    if (plan == nullptr) return OURO_REDIST_ERR_ARGUMENT;
    if (!std::exchange(plan->started, false)) return OURO_REDIST_ERR_STATE;
    const bool whole = plan->courier.finish();
    if (!plan->destination) return OURO_REDIST_ERR_ARGUMENT;
    if (!whole) return OURO_REDIST_ERR_PEER;
    plan->target.unpack(*plan->destination);
    return OURO_REDIST_SUCCESS;
}

ouro_redist_part ouro_redist_local_part(const ouro_redist_plan* plan, int side) {
    const redist::Part& part = side == OURO_REDIST_SOURCE ? plan->source : plan->target;
    return {{part.coordinates()[0], part.coordinates()[1]}, {part.extents()[0], part.extents()[1]}};
}

const int* ouro_redist_target_ranks(const ouro_redist_plan* plan) {
    return plan->target_ranks.data();
}

void ouro_redist_visit(const ouro_redist_plan* plan, int which, void (*visit)(const ouro_redist_tile*, void*),
                       void* context) {
    plan->target.for_each_tile([&](const redist::Run& rows, const redist::Run& columns, int peer) {
        const ouro_redist_tile tile{{rows.first, columns.first}, {rows.length, columns.length}};
        if (plan->target.keeps(peer) == (which == OURO_REDIST_KEPT)) visit(&tile, context);
    });
}

const char* ouro_redist_error_string(int code) {
    constexpr std::array texts{
        "success",
        "a block is empty, or a block on every rank makes more than 2^60 elements",
        "a grid is empty, or has more than 4096 ranks",
        "a grid needs a rank that the communicator lacks, or the same rank twice",
        "the array's size is negative, or more than 2^60 bytes",
        "the element to keep is outside the array",
        "the schedule is unknown, or does not apply to these blocks",
        "an argument is null or out of range",
        "the ranks did not all give the same spec",
        "a rank is out of memory",
        "start and finish must alternate, with no execute between them",
        "a rank that sends to this one was given a bad array",
    };
    static_assert(texts.size() == OURO_REDIST_ERR_PEER + 1);
    return code >= 0 && code <= OURO_REDIST_ERR_PEER ? texts[code] : "unknown error code";
}
