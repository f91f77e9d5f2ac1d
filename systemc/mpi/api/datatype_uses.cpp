// Asking about datatypes, and packing by them.
#include <utility>

#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

/// The next `bytes` of a packed buffer. Moves `position` past them.
Buffer packed_part(Session& session, const void* packed, int size, int& position, std::size_t bytes) {
    require(position >= 0 && position <= size && bytes <= checked_count(size - position), MPI_ERR_TRUNCATE,
            "{} bytes from position {} do not fit a buffer of {}", bytes, position, size);
    session.rank.work_on(bytes);
    const int length = static_cast<int>(bytes);
    return session.buffer(packed, length, MPI_PACKED, std::exchange(position, position + length));
}

}  // namespace

extern "C" {

int MPI_Type_size(MPI_Datatype type, int* size) {
    return local_call([&](Session& session) { given(size) = or_undefined<int>(session.layout(type).size()); });
}

int MPI_Type_size_x(MPI_Datatype type, MPI_Count* size) {
    return local_call([&](Session& session) { given(size) = static_cast<MPI_Count>(session.layout(type).size()); });
}

int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent) {
    return local_call([&](Session& session) {
        given(lower) = session.layout(type).lower();
        given(extent) = session.layout(type).extent();
    });
}

int MPI_Type_get_true_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent) {
    return local_call([&](Session& session) {
        given(lower) = session.layout(type).true_lower();
        given(extent) = session.layout(type).true_extent();
    });
}

int MPI_Type_get_name(MPI_Datatype type, char* name, int* length) {
    return local_call(
        [&](Session& session) { copy_text(session.types[type]->name, name, length, MPI_MAX_OBJECT_NAME); });
}

int MPI_Get_address(const void* location, MPI_Aint* address) {
    *address = reinterpret_cast<MPI_Aint>(location);
    return MPI_SUCCESS;
}

MPI_Aint MPI_Aint_add(MPI_Aint base, MPI_Aint offset) {
    return base + offset;
}

MPI_Aint MPI_Aint_diff(MPI_Aint one, MPI_Aint other) {
    return one - other;
}

int MPI_Type_match_size(int type_class, int size, MPI_Datatype* type) {
    return local_call([&](Session& session) {
        static const std::multimap<int, MPI_Datatype> by_class{
            {MPI_TYPECLASS_REAL, MPI_REAL4},        {MPI_TYPECLASS_REAL, MPI_REAL8},
            {MPI_TYPECLASS_REAL, MPI_REAL16},       {MPI_TYPECLASS_INTEGER, MPI_INTEGER1},
            {MPI_TYPECLASS_INTEGER, MPI_INTEGER2},  {MPI_TYPECLASS_INTEGER, MPI_INTEGER4},
            {MPI_TYPECLASS_INTEGER, MPI_INTEGER8},  {MPI_TYPECLASS_COMPLEX, MPI_COMPLEX8},
            {MPI_TYPECLASS_COMPLEX, MPI_COMPLEX16}, {MPI_TYPECLASS_COMPLEX, MPI_COMPLEX32}};
        const auto found = std::ranges::find_if(by_class, [&](const auto& entry) {
            return entry.first == type_class && std::cmp_equal(session.layout(entry.second).size(), size);
        });
        require(found != by_class.end(), MPI_ERR_ARG, "no type of that class has {} bytes", size);
        given(type) = found->second;
    });
}

int MPI_Pack(const void* in, int count, MPI_Datatype type, void* out, int size, int* position, MPI_Comm comm) {
    return timed_call([&](Session& session) {
        session.communicator(comm);
        const Buffer items = session.buffer(in, count, type);
        packed_part(session, out, size, given(position), items.size()).copy_from(items);
    });
}

int MPI_Unpack(const void* in, int size, int* position, void* out, int count, MPI_Datatype type, MPI_Comm comm) {
    return timed_call([&](Session& session) {
        session.communicator(comm);
        const Buffer items = session.buffer(out, count, type);
        items.copy_from(packed_part(session, in, size, given(position), items.size()));
    });
}

int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int* size) {
    return local_call([&](Session& session) {
        session.communicator(comm);
        given(size) = or_undefined<int>(checked_count(count) * session.layout(type).size());
    });
}
}

}  // namespace ouro::mpi
