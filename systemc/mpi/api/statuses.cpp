#include "mpi/api/call.hpp"

namespace ouro::mpi {

extern "C" {

int MPI_Get_count(const MPI_Status* status, MPI_Datatype type, int* count) {
    return local_call([&](Session& session) {
        const std::size_t size = std::max<std::size_t>(session.layout(type).size(), 1);
        const std::size_t bytes = status->ouro_bytes;
        *count = or_undefined<int>(bytes % size == 0 ? std::optional(bytes / size) : std::nullopt);
    });
}

int MPI_Get_elements(const MPI_Status* status, MPI_Datatype type, int* count) {
    return local_call(
        [&](Session& session) { *count = or_undefined<int>(session.layout(type).values_in(status->ouro_bytes)); });
}

int MPI_Get_elements_x(const MPI_Status* status, MPI_Datatype type, MPI_Count* count) {
    return local_call([&](Session& session) {
        *count = or_undefined<MPI_Count>(session.layout(type).values_in(status->ouro_bytes));
    });
}

int MPI_Status_set_elements_x(MPI_Status* status, MPI_Datatype type, MPI_Count count) {
    return local_call([&](Session& session) {
        status->ouro_bytes = static_cast<MPI_Count>(session.layout(type).bytes_of(checked_count(count)));
    });
}

int MPI_Status_set_elements(MPI_Status* status, MPI_Datatype type, int count) {
    return MPI_Status_set_elements_x(status, type, count);
}

int MPI_Test_cancelled(const MPI_Status* status, int* flag) {
    *flag = status->ouro_cancelled;
    return MPI_SUCCESS;
}

int MPI_Status_set_cancelled(MPI_Status* status, int flag) {
    status->ouro_cancelled = flag != 0;
    return MPI_SUCCESS;
}
}

}  // namespace ouro::mpi
