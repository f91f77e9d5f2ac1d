// Making datatypes.
#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

std::vector<int> joined(std::initializer_list<std::span<const int>> parts) {
    std::vector<int> all;
    for (const auto part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

template <typename Item>
std::vector<Item> listed(const Item* items, int count) {
    return checked_count(count) == 0 ? std::vector<Item>() : std::vector<Item>(&given(items), items + count);
}

MPI_Datatype add_type(Session& session, Recipe recipe) {
    auto layout = std::make_shared<Datatype>(layout_by(recipe));
    return session.types.add(std::make_shared<Type>(Type{.layout = std::move(layout), .recipe = std::move(recipe)}));
}

/// `describe` gives the recipe without its one datatype.
template <typename Describe>
int derive_type(MPI_Datatype old, MPI_Datatype* type, Describe describe, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        Recipe recipe = describe();
        recipe.types = {session.types[old]};
        given(type) = add_type(session, std::move(recipe));
    };
    return local_call(body, entry);
}

}  // namespace

extern "C" {

int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype* type) {
    return derive_type(old, type, [&] { return Recipe{MPI_COMBINER_CONTIGUOUS, {count}}; });
}

int MPI_Type_vector(int count, int length, int stride, MPI_Datatype old, MPI_Datatype* type) {
    return derive_type(old, type, [&] { return Recipe{MPI_COMBINER_VECTOR, {count, length, stride}}; });
}

int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old, MPI_Datatype* type) {
    return derive_type(old, type, [&] { return Recipe{MPI_COMBINER_HVECTOR, {count, length}, {stride}}; });
}

int MPI_Type_indexed(int count, const int lengths[], const int offsets[], MPI_Datatype old, MPI_Datatype* type) {
    return derive_type(old, type, [&] {
        return Recipe{MPI_COMBINER_INDEXED, joined({{&count, 1}, listed(lengths, count), listed(offsets, count)})};
    });
}

int MPI_Type_create_hindexed(int count, const int lengths[], const MPI_Aint offsets[], MPI_Datatype old,
                             MPI_Datatype* type) {
    return derive_type(old, type, [&] {
        return Recipe{MPI_COMBINER_HINDEXED, joined({{&count, 1}, listed(lengths, count)}), listed(offsets, count)};
    });
}

int MPI_Type_create_indexed_block(int count, int length, const int offsets[], MPI_Datatype old, MPI_Datatype* type) {
    return derive_type(old, type, [&] {
        return Recipe{MPI_COMBINER_INDEXED_BLOCK, joined({{&count, 1}, {&length, 1}, listed(offsets, count)})};
    });
}

int MPI_Type_create_hindexed_block(int count, int length, const MPI_Aint offsets[], MPI_Datatype old,
                                   MPI_Datatype* type) {
    return derive_type(old, type, [&] {
        return Recipe{MPI_COMBINER_HINDEXED_BLOCK, {count, length}, listed(offsets, count)};
    });
}

int MPI_Type_create_struct(int count, const int lengths[], const MPI_Aint offsets[], const MPI_Datatype olds[],
                           MPI_Datatype* type) {
    return local_call([&](Session& session) {
        Recipe recipe{MPI_COMBINER_STRUCT, joined({{&count, 1}, listed(lengths, count)}), listed(offsets, count)};
        for (const MPI_Datatype old : listed(olds, count)) recipe.types.push_back(session.types[old]);
        given(type) = add_type(session, std::move(recipe));
    });
}

int MPI_Type_create_subarray(int axes, const int sizes[], const int subsizes[], const int starts[], int order,
                             MPI_Datatype old, MPI_Datatype* type) {
    return derive_type(old, type, [&] {
        return Recipe{
            MPI_COMBINER_SUBARRAY,
            joined({{&axes, 1}, listed(sizes, axes), listed(subsizes, axes), listed(starts, axes), {&order, 1}})};
    });
}

int MPI_Type_create_darray(int ranks, int rank, int axes, const int sizes[], const int distributions[],
                           const int blocks[], const int grid[], int order, MPI_Datatype old, MPI_Datatype* type) {
    return derive_type(old, type, [&] {
        return Recipe{MPI_COMBINER_DARRAY, joined({std::array{ranks, rank, axes},
                                                   listed(sizes, axes),
                                                   listed(distributions, axes),
                                                   listed(blocks, axes),
                                                   listed(grid, axes),
                                                   {&order, 1}})};
    });
}

int MPI_Type_create_resized(MPI_Datatype old, MPI_Aint lower, MPI_Aint extent, MPI_Datatype* type) {
    return derive_type(old, type, [&] { return Recipe{MPI_COMBINER_RESIZED, {}, {lower, extent}}; });
}
}

}  // namespace ouro::mpi
