// Reduction operations.
#include "mpi/api/call.hpp"
#include "mpi/api/predefined_types.hpp"

namespace ouro::mpi {
namespace {

/// The program's function wants items laid out as its datatype says, and they travel packed.
struct UserOperation {
    void operator()(Bytes left, Bytes right) const {
        const std::size_t count = left.size() / layout->size();
        if (layout->is_contiguous(2))
            return apply(left.data() - layout->true_lower(), right.data() - layout->true_lower(), count);

        const auto reach = static_cast<std::ptrdiff_t>(count) * layout->extent();
        // Whole units of the strictest alignment, so that the items' own is kept.
        constexpr std::ptrdiff_t unit = alignof(std::max_align_t);
        const std::ptrdiff_t lowest =
            (std::min(layout->lower(), layout->true_lower()) + std::min<std::ptrdiff_t>(reach, 0)) & -unit;
        const std::size_t room =
            layout->true_lower() + layout->true_extent() + std::max<std::ptrdiff_t>(reach, 0) - lowest;
        std::vector<std::byte> left_items(room);
        std::vector<std::byte> right_items(room);
        const Buffer result(right_items.data() - lowest, count, layout);
        Buffer(left_items.data() - lowest, count, layout).write(0, left);
        result.write(0, right);
        apply(left_items.data() - lowest, right_items.data() - lowest, count);
        result.read(0, right);
    }

    void apply(void* left, void* right, std::size_t count) const {
        int items = static_cast<int>(count);
        MPI_Datatype handle = type;
        Rank::current()->run_program_code([&] { function(left, right, &items, &handle); });
    }

    MPI_User_function* function;
    MPI_Datatype type;
    std::shared_ptr<const Datatype> layout;
};

}  // namespace

Reduction Session::reduction(MPI_Op op, MPI_Datatype type) {
    const Operation& operation = *operations[op];
    const auto items = types[type]->layout;
    const std::size_t item_bytes = std::max<std::size_t>(items->size(), 1);
    if (operation.function != nullptr)
        return {item_bytes, operation.commutes, false, UserOperation{operation.function, type, items}};
    const MPI_Datatype kind = types[type]->lasting_handle != MPI_DATATYPE_NULL ? items->kind().value_or(type) : type;
    auto apply = predefined_operation(op, kind);
    require(apply != nullptr, MPI_ERR_OP, "the operation is not defined for this datatype");
    return {item_bytes, true, true, std::move(apply), {op, kind}};
}

extern "C" {

int MPI_Op_create(MPI_User_function* function, int commutes, MPI_Op* op) {
    return local_call([&](Session& session) {
        require(function != nullptr, MPI_ERR_ARG, "the function is null");
        given(op) = session.operations.add(std::make_shared<Operation>(Operation{function, commutes != 0}));
    });
}

int MPI_Op_commutative(MPI_Op op, int* commutes) {
    return local_call([&](Session& session) { given(commutes) = session.operations[op]->commutes; });
}

int MPI_Op_free(MPI_Op* op) {
    return local_call([&](Session& session) { session.operations.remove(given(op)); });
}

int MPI_Reduce_local(const void* in, void* inout, int count, MPI_Datatype type, MPI_Op op) {
    return timed_call([&](Session& session) {
        const Reduction reduction = session.reduction(op, type);
        const Buffer result = session.buffer(inout, count, type);
        if (result.size() == 0) return;
        const Buffer left = Buffer::allocate(result.size());
        const Buffer right = Buffer::allocate(result.size());
        left.copy_from(session.buffer(in, count, type));
        right.copy_from(result);
        reduction.apply(left.bytes(), right.bytes());
        result.copy_from(right);
        if (reduction.is_predefined) session.rank.work_on(result.size());
    });
}
}

}  // namespace ouro::mpi
