// Error classes and handlers. Every error code is its own class.
#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

struct ErrorText {
    int code;
    std::string_view name;
    std::string_view meaning;
};

#define OURO_ERROR(code, meaning) \
    { code, #code, meaning }
constexpr ErrorText error_texts[] = {
    OURO_ERROR(MPI_SUCCESS, "No error"),
    OURO_ERROR(MPI_ERR_BUFFER, "Invalid buffer"),
    OURO_ERROR(MPI_ERR_COUNT, "Invalid count"),
    OURO_ERROR(MPI_ERR_TYPE, "Invalid datatype"),
    OURO_ERROR(MPI_ERR_TAG, "Invalid tag"),
    OURO_ERROR(MPI_ERR_COMM, "Invalid communicator"),
    OURO_ERROR(MPI_ERR_RANK, "Invalid rank"),
    OURO_ERROR(MPI_ERR_ROOT, "Invalid root"),
    OURO_ERROR(MPI_ERR_GROUP, "Invalid group"),
    OURO_ERROR(MPI_ERR_OP, "Invalid operation"),
    OURO_ERROR(MPI_ERR_TOPOLOGY, "Invalid topology"),
    OURO_ERROR(MPI_ERR_DIMS, "Invalid dimensions"),
    OURO_ERROR(MPI_ERR_ARG, "Invalid argument"),
    OURO_ERROR(MPI_ERR_UNKNOWN, "Unknown error"),
    OURO_ERROR(MPI_ERR_TRUNCATE, "Message truncated"),
    OURO_ERROR(MPI_ERR_OTHER, "Other error"),
    OURO_ERROR(MPI_ERR_INTERN, "Internal error"),
    OURO_ERROR(MPI_ERR_IN_STATUS, "The statuses hold the errors"),
    OURO_ERROR(MPI_ERR_PENDING, "Pending request"),
    OURO_ERROR(MPI_ERR_REQUEST, "Invalid request"),
    OURO_ERROR(MPI_ERR_KEYVAL, "Invalid attribute key"),
    OURO_ERROR(MPI_ERR_NO_MEM, "Out of memory"),
    OURO_ERROR(MPI_ERR_ACCESS, "Permission denied"),
    OURO_ERROR(MPI_ERR_AMODE, "Invalid mode of access"),
    OURO_ERROR(MPI_ERR_ASSERT, "Invalid assertion"),
    OURO_ERROR(MPI_ERR_BAD_FILE, "Invalid file name"),
    OURO_ERROR(MPI_ERR_BASE, "Invalid base address"),
    OURO_ERROR(MPI_ERR_CONVERSION, "A conversion failed"),
    OURO_ERROR(MPI_ERR_DISP, "Invalid displacement"),
    OURO_ERROR(MPI_ERR_DUP_DATAREP, "The data representation exists"),
    OURO_ERROR(MPI_ERR_FILE, "Invalid file"),
    OURO_ERROR(MPI_ERR_FILE_EXISTS, "The file exists"),
    OURO_ERROR(MPI_ERR_FILE_IN_USE, "The file is in use"),
    OURO_ERROR(MPI_ERR_INFO, "Invalid info object"),
    OURO_ERROR(MPI_ERR_INFO_KEY, "Invalid info key"),
    OURO_ERROR(MPI_ERR_INFO_NOKEY, "No such info key"),
    OURO_ERROR(MPI_ERR_INFO_VALUE, "Invalid info value"),
    OURO_ERROR(MPI_ERR_IO, "Input or output failed"),
    OURO_ERROR(MPI_ERR_LOCKTYPE, "Invalid kind of lock"),
    OURO_ERROR(MPI_ERR_NAME, "No such service name"),
    OURO_ERROR(MPI_ERR_NOT_SAME, "The ranks' arguments differ"),
    OURO_ERROR(MPI_ERR_NO_SPACE, "No space left"),
    OURO_ERROR(MPI_ERR_NO_SUCH_FILE, "No such file"),
    OURO_ERROR(MPI_ERR_PORT, "Invalid port"),
    OURO_ERROR(MPI_ERR_QUOTA, "Quota exceeded"),
    OURO_ERROR(MPI_ERR_READ_ONLY, "The file is read-only"),
    OURO_ERROR(MPI_ERR_RMA_ATTACH, "The memory cannot be attached"),
    OURO_ERROR(MPI_ERR_RMA_CONFLICT, "Conflicting accesses to a window"),
    OURO_ERROR(MPI_ERR_RMA_FLAVOR, "Wrong kind of window"),
    OURO_ERROR(MPI_ERR_RMA_RANGE, "Access outside the window"),
    OURO_ERROR(MPI_ERR_RMA_SHARED, "The memory cannot be shared"),
    OURO_ERROR(MPI_ERR_RMA_SYNC, "Wrong synchronization of a window"),
    OURO_ERROR(MPI_ERR_SERVICE, "Invalid service"),
    OURO_ERROR(MPI_ERR_SIZE, "Invalid size"),
    OURO_ERROR(MPI_ERR_SPAWN, "Processes cannot be started"),
    OURO_ERROR(MPI_ERR_UNSUPPORTED_DATAREP, "Unsupported data representation"),
    OURO_ERROR(MPI_ERR_UNSUPPORTED_OPERATION, "Unsupported operation"),
    OURO_ERROR(MPI_ERR_WIN, "Invalid window"),
};
#undef OURO_ERROR

const ErrorText& text_of(int code) {
    const auto* found = std::ranges::find(error_texts, code, &ErrorText::code);
    return found != std::end(error_texts) ? *found : text_of(MPI_ERR_UNKNOWN);
}

}  // namespace

std::string_view error_name(int code) {
    return text_of(code).name;
}

extern "C" {

int MPI_Error_class(int code, int* error_class) {
    *error_class = text_of(code).code;
    return MPI_SUCCESS;
}

int MPI_Error_string(int code, char* text, int* length) {
    copy_text(text_of(code).meaning, text, length, MPI_MAX_ERROR_STRING);
    return MPI_SUCCESS;
}

int MPI_Comm_create_errhandler(MPI_Comm_errhandler_function* function, MPI_Errhandler* handler) {
    return local_call([&](Session& session) {
        given(handler) = session.error_handlers.add(std::make_shared<ErrorHandler>(ErrorHandler{function}));
    });
}

int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) {
    return local_call([&](Session& session) {
        const auto communicator = session.communicator(comm);
        session.error_handlers[handler];
        communicator->error_handler = handler;
    });
}

int MPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler* handler) {
    return local_call([&](Session& session) { given(handler) = session.communicator(comm)->error_handler; });
}

int MPI_Comm_call_errhandler(MPI_Comm comm, int code) {
    local_call([&](Session& session) {
        session.communicator(comm);
        throw MpiError(code, "the program raised an error");
    });
    return MPI_SUCCESS;
}

// The handler itself stays, for the communicators that have it.
int MPI_Errhandler_free(MPI_Errhandler* handler) {
    return local_call(
        [&](Session& session) { session.error_handlers[std::exchange(given(handler), MPI_ERRHANDLER_NULL)]; });
}
}

}  // namespace ouro::mpi
