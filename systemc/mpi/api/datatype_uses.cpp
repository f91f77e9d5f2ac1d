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
    return local_call([&](Session& session) { *size = or_undefined<int>(session.layout(type).size()); });
}

int MPI_Type_size_x(MPI_Datatype type, MPI_Count* size) {
    return local_call([&](Session& session) { *size = static_cast<MPI_Count>(session.layout(type).size()); });
}

int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent) {
    return local_call([&](Session& session) {
        *lower = session.layout(type).lower();
        *extent = session.layout(type).extent();
    });
}

int MPI_Type_extent(MPI_Datatype type, MPI_Aint* extent) {
    return local_call([&](Session& session) { *extent = session.layout(type).extent(); });
}

int MPI_Type_get_true_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent) {
    return local_call([&](Session& session) {
        *lower = session.layout(type).true_lower();
        *extent = session.layout(type).true_extent();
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

int MPI_Pack(const void* in, int count, MPI_Datatype type, void* out, int size, int* position, MPI_Comm comm) {
    return timed_call([&](Session& session) {
        session.communicator(comm);
        const Buffer items = session.buffer(in, count, type);
        packed_part(session, out, size, *position, items.size()).copy_from(items);
    });
}

int MPI_Unpack(const void* in, int size, int* position, void* out, int count, MPI_Datatype type, MPI_Comm comm) {
    return timed_call([&](Session& session) {
        session.communicator(comm);
        const Buffer items = session.buffer(out, count, type);
        items.copy_from(packed_part(session, in, size, *position, items.size()));
    });
}

int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int* size) {
    return local_call([&](Session& session) {
        session.communicator(comm);
        *size = or_undefined<int>(checked_count(count) * session.layout(type).size());
    });
}
}

}  // namespace ouro::mpi
