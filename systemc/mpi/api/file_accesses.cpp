// Reading and writing files. Each rank moves its own data at once, so only the ordered calls wait for other ranks.
#include "mpi/api/file.hpp"
#include "mpi/api/library_collectives.hpp"
#include "mpi/api/request.hpp"

namespace ouro::mpi {
namespace {

struct FileRequest final : Request {
    explicit FileRequest(std::size_t moved) : bytes(moved) {}

    [[nodiscard]] bool is_done() const override { return true; }
    [[nodiscard]] std::string describe() const override { return ""; }
    [[nodiscard]] MPI_Status status() const override { return make_status(MPI_ANY_SOURCE, MPI_ANY_TAG, bytes); }
    void complete(Session& /*session*/) override {}

    std::size_t bytes;
};

enum class FilePointer : std::uint8_t { own, shared, ordered };
/// An offset, or the position to take and move on.
using Where = std::variant<MPI_Offset, FilePointer>;

struct SplitCollective {};
/// How the program learns of the end.
using Ending = std::variant<MPI_Status*, MPI_Request*, SplitCollective>;

MPI_Offset claim(Session& session, File& file, const Where& where, MPI_Offset elements) {
    if (const auto* offset = std::get_if<MPI_Offset>(&where)) return *offset;
    if (where == Where(FilePointer::own)) return file.position;
    if (where == Where(FilePointer::shared)) return file.update_shared_position(MPI_SUM, elements);
    const std::vector<MPI_Offset> all = gather_all(session, file.communicator, elements);
    const auto before = [&](std::size_t ranks) {
        return std::accumulate(all.data(), all.data() + ranks, MPI_Offset{0});
    };
    MPI_Offset first = file.communicator->rank == 0 ? file.update_shared_position(MPI_SUM, before(all.size())) : 0;
    tell_all(session, file.communicator, bytes_of(first));
    return first + before(file.communicator->rank);
}

/// It writes if the data is constant.
template <typename Data>
int call_file(MPI_File handle, const Where& where, Data* data, int count, MPI_Datatype type, Ending ending,
              const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const auto file = session.file(handle);
        const Buffer buffer = session.buffer(data, count, type);
        const bool is_split = std::holds_alternative<SplitCollective>(ending);
        require(!is_split || !file->split_bytes, MPI_ERR_IO, "a split collective has begun and not ended");
        if (auto* request = std::get_if<MPI_Request*>(&ending)) given(*request);
        const MPI_Offset elements = file->elements_in(buffer.size());
        const std::size_t bytes = file->transfer(std::is_const_v<Data>, claim(session, *file, where, elements), buffer);
        if (where == Where(FilePointer::own))
            file->position += static_cast<MPI_Offset>(bytes / file->view.element->layout->size());
        if (auto* status = std::get_if<MPI_Status*>(&ending)) store_status(FileRequest(bytes).status(), *status);
        if (auto* request = std::get_if<MPI_Request*>(&ending))
            **request = session.requests.add(std::make_shared<FileRequest>(bytes));
        if (is_split) file->split_bytes = bytes;
    };
    return timed_call(body, entry);
}

int end_split(MPI_File handle, MPI_Status* status, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const auto bytes = std::exchange(session.file(handle)->split_bytes, std::nullopt);
        require(bytes.has_value(), MPI_ERR_IO, "no split collective has begun");
        store_status(FileRequest(*bytes).status(), status);
    };
    return local_call(body, entry);
}

}  // namespace

// Each of these is the same for reading and for writing, but for the constness of the data.
// NOLINTBEGIN(bugprone-macro-parentheses): Data is a type
#define OURO_FILE_CALLS(verb, Data)                                                                                  \
    int MPI_File_##verb(MPI_File file, Data* data, int count, MPI_Datatype type, MPI_Status* status) {               \
        return call_file(file, FilePointer::own, data, count, type, status);                                         \
    }                                                                                                                \
    int MPI_File_##verb##_all(MPI_File file, Data* data, int count, MPI_Datatype type, MPI_Status* status) {         \
        return call_file(file, FilePointer::own, data, count, type, status);                                         \
    }                                                                                                                \
    int MPI_File_##verb##_all_begin(MPI_File file, Data* data, int count, MPI_Datatype type) {                       \
        return call_file(file, FilePointer::own, data, count, type, SplitCollective());                              \
    }                                                                                                                \
    int MPI_File_i##verb(MPI_File file, Data* data, int count, MPI_Datatype type, MPI_Request* request) {            \
        return call_file(file, FilePointer::own, data, count, type, request);                                        \
    }                                                                                                                \
    int MPI_File_i##verb##_all(MPI_File file, Data* data, int count, MPI_Datatype type, MPI_Request* request) {      \
        return call_file(file, FilePointer::own, data, count, type, request);                                        \
    }                                                                                                                \
    int MPI_File_##verb##_at(MPI_File file, MPI_Offset offset, Data* data, int count, MPI_Datatype type,             \
                             MPI_Status* status) {                                                                   \
        return call_file(file, offset, data, count, type, status);                                                   \
    }                                                                                                                \
    int MPI_File_##verb##_at_all(MPI_File file, MPI_Offset offset, Data* data, int count, MPI_Datatype type,         \
                                 MPI_Status* status) {                                                               \
        return call_file(file, offset, data, count, type, status);                                                   \
    }                                                                                                                \
    int MPI_File_##verb##_at_all_begin(MPI_File file, MPI_Offset offset, Data* data, int count, MPI_Datatype type) { \
        return call_file(file, offset, data, count, type, SplitCollective());                                        \
    }                                                                                                                \
    int MPI_File_i##verb##_at(MPI_File file, MPI_Offset offset, Data* data, int count, MPI_Datatype type,            \
                              MPI_Request* request) {                                                                \
        return call_file(file, offset, data, count, type, request);                                                  \
    }                                                                                                                \
    int MPI_File_i##verb##_at_all(MPI_File file, MPI_Offset offset, Data* data, int count, MPI_Datatype type,        \
                                  MPI_Request* request) {                                                            \
        return call_file(file, offset, data, count, type, request);                                                  \
    }                                                                                                                \
    int MPI_File_##verb##_shared(MPI_File file, Data* data, int count, MPI_Datatype type, MPI_Status* status) {      \
        return call_file(file, FilePointer::shared, data, count, type, status);                                      \
    }                                                                                                                \
    int MPI_File_i##verb##_shared(MPI_File file, Data* data, int count, MPI_Datatype type, MPI_Request* request) {   \
        return call_file(file, FilePointer::shared, data, count, type, request);                                     \
    }                                                                                                                \
    int MPI_File_##verb##_ordered(MPI_File file, Data* data, int count, MPI_Datatype type, MPI_Status* status) {     \
        return call_file(file, FilePointer::ordered, data, count, type, status);                                     \
    }                                                                                                                \
    int MPI_File_##verb##_ordered_begin(MPI_File file, Data* data, int count, MPI_Datatype type) {                   \
        return call_file(file, FilePointer::ordered, data, count, type, SplitCollective());                          \
    }                                                                                                                \
    int MPI_File_##verb##_all_end(MPI_File file, Data* /*data*/, MPI_Status* status) {                               \
        return end_split(file, status);                                                                              \
    }                                                                                                                \
    int MPI_File_##verb##_at_all_end(MPI_File file, Data* /*data*/, MPI_Status* status) {                            \
        return end_split(file, status);                                                                              \
    }                                                                                                                \
    int MPI_File_##verb##_ordered_end(MPI_File file, Data* /*data*/, MPI_Status* status) {                           \
        return end_split(file, status);                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {
OURO_FILE_CALLS(read, void)
OURO_FILE_CALLS(write, const void)
}
#undef OURO_FILE_CALLS

}  // namespace ouro::mpi
