// Error classes and handlers. Every error code is its own class.
#include <array>

#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

struct ErrorText {
    std::string_view name;
    std::string_view meaning;
};

constexpr std::array<ErrorText, MPI_ERR_LASTCODE + 1> error_texts{{
    {"MPI_SUCCESS", "No error"},
    {"MPI_ERR_BUFFER", "Invalid buffer"},
    {"MPI_ERR_COUNT", "Invalid count"},
    {"MPI_ERR_TYPE", "Invalid datatype"},
    {"MPI_ERR_TAG", "Invalid tag"},
    {"MPI_ERR_COMM", "Invalid communicator"},
    {"MPI_ERR_RANK", "Invalid rank"},
    {"MPI_ERR_ROOT", "Invalid root"},
    {"MPI_ERR_GROUP", "Invalid group"},
    {"MPI_ERR_OP", "Invalid operation"},
    {"MPI_ERR_TOPOLOGY", "Invalid topology"},
    {"MPI_ERR_DIMS", "Invalid dimensions"},
    {"MPI_ERR_ARG", "Invalid argument"},
    {"MPI_ERR_UNKNOWN", "Unknown error"},
    {"MPI_ERR_TRUNCATE", "Message truncated"},
    {"MPI_ERR_OTHER", "Other error"},
    {"MPI_ERR_INTERN", "Internal error"},
    {"MPI_ERR_IN_STATUS", "The statuses hold the errors"},
    {"MPI_ERR_PENDING", "Pending request"},
    {"MPI_ERR_REQUEST", "Invalid request"},
    {"MPI_ERR_KEYVAL", "Invalid attribute key"},
    {"MPI_ERR_NO_MEM", "Out of memory"},
}};

int class_of(int code) {
    return code >= 0 && code <= MPI_ERR_LASTCODE ? code : MPI_ERR_UNKNOWN;
}

}  // namespace

std::string_view error_name(int code) {
    return error_texts[class_of(code)].name;
}

extern "C" {

int MPI_Error_class(int code, int* error_class) {
    *error_class = class_of(code);
    return MPI_SUCCESS;
}

int MPI_Error_string(int code, char* text, int* length) {
    copy_text(error_texts[class_of(code)].meaning, text, length, MPI_MAX_ERROR_STRING);
    return MPI_SUCCESS;
}

int MPI_Comm_create_errhandler(MPI_Comm_errhandler_function* function, MPI_Errhandler* handler) {
    return local_call([&](Session& session) {
        *handler = session.error_handlers.add(std::make_shared<ErrorHandler>(ErrorHandler{function}));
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
    return local_call([&](Session& session) { *handler = session.communicator(comm)->error_handler; });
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
    return local_call([&](Session& session) { session.error_handlers[std::exchange(*handler, MPI_ERRHANDLER_NULL)]; });
}
}

}  // namespace ouro::mpi
