// The life of a datatype's handle, and how it was made.
#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

/// The first of Fortran's kinds whose precision and range, in decimal digits, are enough.
struct FortranKind {
    MPI_Datatype type;
    int precision;
    int range;
};

int fortran_type(int combiner, std::initializer_list<FortranKind> kinds, int precision, int range, MPI_Datatype* type,
                 const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const auto* kind = std::ranges::find_if(
            kinds, [&](const FortranKind& any) { return any.precision >= precision && any.range >= range; });
        require(kind != kinds.end(), MPI_ERR_ARG, "no kind of number has that precision and range");
        static std::map<std::array<int, 3>, MPI_Datatype> made;
        const auto [found, is_new] = made.try_emplace({combiner, precision, range});
        if (is_new) {
            const Recipe recipe{
                combiner, combiner == MPI_COMBINER_F90_INTEGER ? std::vector{range} : std::vector{precision, range}};
            const auto added = std::make_shared<Type>(
                Type{.layout = session.types[kind->type]->layout, .is_committed = true, .recipe = recipe});
            found->second = added->lasting_handle = session.types.add(added);
        }
        given(type) = found->second;
    };
    return local_call(body, entry);
}

}  // namespace

extern "C" {

int MPI_Type_dup(MPI_Datatype old, MPI_Datatype* type) {
    return local_call([&](Session& session) {
        const auto original = session.types[old];
        given(type) = MPI_DATATYPE_NULL;
        Type copy{.layout = original->layout, .is_committed = original->is_committed};
        copy.recipe = {MPI_COMBINER_DUP, {}, {}, {original}};
        copy.attributes = original->attributes.copied(old);
        *type = session.types.add(std::make_shared<Type>(std::move(copy)));
    });
}

int MPI_Type_commit(MPI_Datatype* type) {
    return local_call([&](Session& session) { session.types[given(type)]->is_committed = true; });
}

int MPI_Type_set_name(MPI_Datatype type, const char* name) {
    return local_call([&](Session& session) { session.types[type]->name = &given(name); });
}

int MPI_Type_free(MPI_Datatype* type) {
    return local_call([&](Session& session) {
        const auto found = session.types[given(type)];
        require(found->lasting_handle == MPI_DATATYPE_NULL, MPI_ERR_TYPE, "a predefined datatype cannot be freed");
        if (found->handles == 1) found->attributes.clear(*type);
        --found->handles;
        session.types.remove(*type);
    });
}

int MPI_Type_get_envelope(MPI_Datatype type, int* integers, int* addresses, int* types, int* combiner) {
    return local_call([&](Session& session) {
        const Recipe& recipe = session.types[type]->recipe;
        given(integers) = static_cast<int>(recipe.integers.size());
        given(addresses) = static_cast<int>(recipe.addresses.size());
        given(types) = static_cast<int>(recipe.types.size());
        given(combiner) = recipe.combiner;
    });
}

int MPI_Type_get_contents(MPI_Datatype type, int integer_room, int address_room, int type_room, int integers[],
                          MPI_Aint addresses[], MPI_Datatype types[]) {
    return local_call([&](Session& session) {
        const Recipe& recipe = session.types[type]->recipe;
        require(recipe.combiner != MPI_COMBINER_NAMED, MPI_ERR_TYPE, "a predefined datatype has no contents");
        require(integer_room >= std::ssize(recipe.integers) && address_room >= std::ssize(recipe.addresses) &&
                    type_room >= std::ssize(recipe.types),
                MPI_ERR_ARG, "the arrays are shorter than MPI_Type_get_envelope says");
        std::ranges::copy(recipe.integers, integers);
        std::ranges::copy(recipe.addresses, addresses);
        std::ranges::transform(recipe.types, types, [&](const auto& part) { return session.hand_out(part); });
    });
}

int MPI_Type_create_f90_integer(int range, MPI_Datatype* type) {
    return fortran_type(MPI_COMBINER_F90_INTEGER,
                        {{MPI_INTEGER1, 0, 2}, {MPI_INTEGER2, 0, 4}, {MPI_INTEGER4, 0, 9}, {MPI_INTEGER8, 0, 18}}, 0,
                        range, type);
}

int MPI_Type_create_f90_real(int precision, int range, MPI_Datatype* type) {
    return fortran_type(MPI_COMBINER_F90_REAL, {{MPI_REAL4, 6, 37}, {MPI_REAL8, 15, 307}}, precision, range, type);
}

int MPI_Type_create_f90_complex(int precision, int range, MPI_Datatype* type) {
    return fortran_type(MPI_COMBINER_F90_COMPLEX, {{MPI_COMPLEX8, 6, 37}, {MPI_COMPLEX16, 15, 307}}, precision, range,
                        type);
}
}

}  // namespace ouro::mpi
