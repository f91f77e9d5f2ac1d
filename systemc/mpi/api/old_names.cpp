// Functions that later standards have renamed or dropped, and that programs still call.
#include "mpi/api/call.hpp"

namespace ouro::mpi {

extern "C" {

int MPI_Address(void* location, MPI_Aint* address) {
    return MPI_Get_address(location, address);
}

int MPI_Attr_get(MPI_Comm comm, int key, void* value, int* flag) {
    return MPI_Comm_get_attr(comm, key, value, flag);
}

int MPI_Errhandler_create(MPI_Comm_errhandler_function* function, MPI_Errhandler* handler) {
    return MPI_Comm_create_errhandler(function, handler);
}

int MPI_Errhandler_get(MPI_Comm comm, MPI_Errhandler* handler) {
    return MPI_Comm_get_errhandler(comm, handler);
}

int MPI_Errhandler_set(MPI_Comm comm, MPI_Errhandler handler) {
    return MPI_Comm_set_errhandler(comm, handler);
}

int MPI_Type_hindexed(int count, int lengths[], MPI_Aint offsets[], MPI_Datatype old, MPI_Datatype* type) {
    return MPI_Type_create_hindexed(count, lengths, offsets, old, type);
}

int MPI_Type_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old, MPI_Datatype* type) {
    return MPI_Type_create_hvector(count, length, stride, old, type);
}

int MPI_Type_struct(int count, int lengths[], MPI_Aint offsets[], MPI_Datatype olds[], MPI_Datatype* type) {
    return MPI_Type_create_struct(count, lengths, offsets, olds, type);
}

int MPI_Type_extent(MPI_Datatype type, MPI_Aint* extent) {
    return local_call([&](Session& session) { given(extent) = session.layout(type).extent(); });
}

int MPI_Type_lb(MPI_Datatype type, MPI_Aint* bound) {
    return local_call([&](Session& session) { given(bound) = session.layout(type).lower(); });
}

int MPI_Type_ub(MPI_Datatype type, MPI_Aint* bound) {
    return local_call(
        [&](Session& session) { given(bound) = session.layout(type).lower() + session.layout(type).extent(); });
}
}

}  // namespace ouro::mpi
