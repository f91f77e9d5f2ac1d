#include "mpi/api/call.hpp"
#include "mpi/api/status.hpp"

namespace ouro::mpi {

extern "C" {

int MPI_Get_count(const MPI_Status* status, MPI_Datatype type, int* count) {
    return local_call([&](Session& session) {
        const std::size_t size = std::max<std::size_t>(session.layout(type).size(), 1);
        const std::size_t bytes = bytes_in(given(status));
        given(count) = or_undefined<int>(bytes % size == 0 ? std::optional(bytes / size) : std::nullopt);
    });
}

int MPI_Get_elements(const MPI_Status* status, MPI_Datatype type, int* count) {
    return local_call([&](Session& session) {
        given(count) = or_undefined<int>(session.layout(type).values_in(bytes_in(given(status))));
    });
}

int MPI_Get_elements_x(const MPI_Status* status, MPI_Datatype type, MPI_Count* count) {
    return local_call([&](Session& session) {
        given(count) = or_undefined<MPI_Count>(session.layout(type).values_in(bytes_in(given(status))));
    });
}

int MPI_Status_set_elements_x(MPI_Status* status, MPI_Datatype type, MPI_Count count) {
    return local_call([&](Session& session) {
        const std::size_t bytes = session.layout(type).bytes_of(checked_count(count));
        store_status(make_status(given(status).MPI_SOURCE, status->MPI_TAG, bytes, is_cancelled(*status)), status);
    });
}

int MPI_Status_set_elements(MPI_Status* status, MPI_Datatype type, int count) {
    return MPI_Status_set_elements_x(status, type, count);
}

int MPI_Test_cancelled(const MPI_Status* status, int* flag) {
    return local_call([&](Session& /*session*/) { given(flag) = is_cancelled(given(status)); });
}

int MPI_Status_set_cancelled(MPI_Status* status, int flag) {
    return local_call([&](Session& /*session*/) {
        store_status(make_status(given(status).MPI_SOURCE, status->MPI_TAG, bytes_in(*status), flag != 0), status);
    });
}
}

}  // namespace ouro::mpi
