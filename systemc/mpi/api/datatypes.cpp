// Making datatypes.
#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

MPI_Datatype add_type(Session& session, Datatype layout) {
    return session.types.add(std::make_shared<Type>(Type{std::make_shared<Datatype>(std::move(layout))}));
}

struct TypeBlock {
    int length;
    MPI_Aint offset;
};

enum class Offsets : std::uint8_t { in_items, in_bytes };

/// `block` gives each of `count` blocks of items of `old`.
template <typename Block>
int type_of_blocks(int count, Block block, Offsets offsets, MPI_Datatype old, MPI_Datatype* type,
                   const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const Datatype& item = session.layout(old);
        Datatype layout;
        for (std::size_t index = 0; index < checked_count(count); ++index) {
            const TypeBlock next = block(static_cast<MPI_Aint>(index));
            layout.append(item, next.offset * (offsets == Offsets::in_items ? item.extent() : 1),
                          checked_count(next.length));
        }
        given(type) = add_type(session, std::move(layout));
    };
    return local_call(body, entry);
}

Datatype resized(Datatype layout, MPI_Aint lower, MPI_Aint extent) {
    layout.fix_lower(lower);
    layout.fix_upper(lower + extent);
    return layout;
}

}  // namespace

extern "C" {

int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype* type) {
    return type_of_blocks(
        1,
        [&](MPI_Aint) {
            return TypeBlock{count, 0};
        },
        Offsets::in_items, old, type);
}

int MPI_Type_vector(int count, int length, int stride, MPI_Datatype old, MPI_Datatype* type) {
    return type_of_blocks(
        count,
        [&](MPI_Aint index) {
            return TypeBlock{length, index * stride};
        },
        Offsets::in_items, old, type);
}

int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old, MPI_Datatype* type) {
    return type_of_blocks(
        count,
        [&](MPI_Aint index) {
            return TypeBlock{length, index * stride};
        },
        Offsets::in_bytes, old, type);
}

int MPI_Type_indexed(int count, const int lengths[], const int offsets[], MPI_Datatype old, MPI_Datatype* type) {
    return type_of_blocks(
        count,
        [&](MPI_Aint index) {
            return TypeBlock{lengths[index], offsets[index]};
        },
        Offsets::in_items, old, type);
}

int MPI_Type_create_hindexed(int count, const int lengths[], const MPI_Aint offsets[], MPI_Datatype old,
                             MPI_Datatype* type) {
    return type_of_blocks(
        count,
        [&](MPI_Aint index) {
            return TypeBlock{lengths[index], offsets[index]};
        },
        Offsets::in_bytes, old, type);
}

int MPI_Type_create_indexed_block(int count, int length, const int offsets[], MPI_Datatype old, MPI_Datatype* type) {
    return type_of_blocks(
        count,
        [&](MPI_Aint index) {
            return TypeBlock{length, offsets[index]};
        },
        Offsets::in_items, old, type);
}

int MPI_Type_create_hindexed_block(int count, int length, const MPI_Aint offsets[], MPI_Datatype old,
                                   MPI_Datatype* type) {
    return type_of_blocks(
        count,
        [&](MPI_Aint index) {
            return TypeBlock{length, offsets[index]};
        },
        Offsets::in_bytes, old, type);
}

int MPI_Type_create_struct(int count, const int lengths[], const MPI_Aint offsets[], const MPI_Datatype olds[],
                           MPI_Datatype* type) {
    return local_call([&](Session& session) {
        Datatype layout;
        for (std::size_t index = 0; index < checked_count(count); ++index) {
            layout.append(session.layout(olds[index]), offsets[index], checked_count(lengths[index]));
        }
        layout.pad();
        given(type) = add_type(session, std::move(layout));
    });
}

int MPI_Type_create_subarray(int dimensions, const int sizes[], const int subsizes[], const int starts[], int order,
                             MPI_Datatype old, MPI_Datatype* type) {
    return local_call([&](Session& session) {
        require(order == MPI_ORDER_C || order == MPI_ORDER_FORTRAN, MPI_ERR_ARG, "{} is no order of an array", order);
        require(dimensions > 0, MPI_ERR_DIMS, "an array cannot have {} dimensions", dimensions);
        Datatype layout = session.layout(old);
        for (int step = 0; step < dimensions; ++step) {
            const int axis = order == MPI_ORDER_C ? dimensions - 1 - step : step;
            require(starts[axis] >= 0 && subsizes[axis] >= 0 && subsizes[axis] <= sizes[axis] - starts[axis],
                    MPI_ERR_ARG, "{} items from {} do not lie within {}", subsizes[axis], starts[axis], sizes[axis]);
            Datatype rows;
            rows.append(layout, starts[axis] * layout.extent(), subsizes[axis]);
            layout = resized(std::move(rows), 0, sizes[axis] * layout.extent());
        }
        given(type) = add_type(session, std::move(layout));
    });
}

int MPI_Type_create_resized(MPI_Datatype old, MPI_Aint lower, MPI_Aint extent, MPI_Datatype* type) {
    return local_call(
        [&](Session& session) { given(type) = add_type(session, resized(session.layout(old), lower, extent)); });
}

int MPI_Type_dup(MPI_Datatype old, MPI_Datatype* type) {
    return local_call([&](Session& session) {
        const Type& original = *session.types[old];
        given(type) = session.types.add(std::make_shared<Type>(Type{original.layout, original.is_committed}));
    });
}

int MPI_Type_commit(MPI_Datatype* type) {
    return local_call([&](Session& session) { session.types[given(type)]->is_committed = true; });
}

int MPI_Type_set_name(MPI_Datatype type, const char* name) {
    return local_call([&](Session& session) { session.types[type]->name = &given(name); });
}

int MPI_Type_free(MPI_Datatype* type) {
    return local_call([&](Session& session) { session.types.remove(given(type)); });
}
}

}  // namespace ouro::mpi
