// Opening files, their views and their positions.
#include <unistd.h>

#include "mpi/api/call.hpp"
#include "mpi/api/file.hpp"
#include "mpi/api/new_communicators.hpp"

namespace ouro::mpi {

extern "C" {

int MPI_File_open(MPI_Comm comm, const char* name, int mode, MPI_Info info, MPI_File* file) {
    return timed_call([&](Session& session) {
        session.blamed = session.no_file;
        given(file) = MPI_FILE_NULL;
        const CommunicatorPointer own = private_copy(session, session.communicators[comm]);
        own->error_handler = session.no_file->error_handler;
        own->info = session.hints(info);
        own->handle = session.files.add(std::make_shared<File>(session, own, &given(name), mode));
        *file = MPI_File_f2c(own->handle);
    });
}

int MPI_File_close(MPI_File* file) {
    return timed_call([&](Session& session) {
        const auto closed = session.file(given(file));
        int handle = MPI_File_c2f(std::exchange(*file, MPI_FILE_NULL));
        session.files.remove(handle);
        closed->close();
    });
}

int MPI_File_delete(const char* name, MPI_Info /*info*/) {
    return local_call([&](Session& session) {
        session.blamed = session.no_file;
        require_no_file_error(unlink(path_in(&given(name)).c_str()) == 0 ? 0 : errno, name);
    });
}

// A file's handle is a pointer in name only.
MPI_Fint MPI_File_c2f(MPI_File file) {
    return static_cast<MPI_Fint>(std::bit_cast<std::intptr_t>(file));
}

MPI_File MPI_File_f2c(MPI_Fint file) {
    return std::bit_cast<MPI_File>(std::intptr_t{file});
}

int MPI_File_set_size(MPI_File file, MPI_Offset size) {
    return timed_call([&](Session& session) { session.file(file)->resize(size, true); });
}

int MPI_File_preallocate(MPI_File file, MPI_Offset size) {
    return timed_call([&](Session& session) { session.file(file)->resize(size, false); });
}

int MPI_File_get_size(MPI_File file, MPI_Offset* size) {
    return local_call([&](Session& session) { given(size) = session.file(file)->size(); });
}

int MPI_File_sync(MPI_File file) {
    return timed_call([&](Session& session) { session.file(file)->synchronize(); });
}

int MPI_File_get_group(MPI_File file, MPI_Group* group) {
    return local_call(
        [&](Session& session) { given(group) = session.add_group(session.file(file)->communicator->group); });
}

int MPI_File_get_amode(MPI_File file, int* mode) {
    return local_call([&](Session& session) { given(mode) = session.file(file)->mode; });
}

int MPI_File_set_info(MPI_File file, MPI_Info info) {
    return local_call([&](Session& session) { session.file(file)->communicator->info.update(session.hints(info)); });
}

int MPI_File_get_info(MPI_File file, MPI_Info* info) {
    return local_call(
        [&](Session& session) { given(info) = session.add_info(session.file(file)->communicator->info); });
}

int MPI_File_set_atomicity(MPI_File file, int is_atomic) {
    return local_call([&](Session& session) { session.file(file)->is_atomic = is_atomic != 0; });
}

int MPI_File_get_atomicity(MPI_File file, int* is_atomic) {
    return local_call([&](Session& session) { given(is_atomic) = session.file(file)->is_atomic; });
}

int MPI_File_set_view(MPI_File handle, MPI_Offset start, MPI_Datatype element, MPI_Datatype tile, const char* form,
                      MPI_Info info) {
    return timed_call([&](Session& session) {
        const auto file = session.file(handle);
        const bool is_native = strcasecmp(&given(form), "native") == 0 || strcasecmp(form, "internal") == 0;
        require(is_native, MPI_ERR_UNSUPPORTED_DATAREP, "files hold data only as native or internal, not as {}", form);
        require(start >= 0 || start == MPI_DISPLACEMENT_CURRENT, MPI_ERR_ARG, "a displacement of {} is negative",
                start);
        const std::size_t each = session.layout(element).size();
        require(each > 0 && session.layout(tile).size() % each == 0, MPI_ERR_TYPE,
                "the file's datatype is not made of its elements");
        file->communicator->info.update(session.hints(info));
        file->set_shared_position([&] {
            if (start == MPI_DISPLACEMENT_CURRENT) start = file->byte_at(file->update_shared_position(MPI_NO_OP, 0));
            return 0;
        });
        file->view = {start, session.types[element], session.types[tile]};
        file->position = 0;
    });
}

int MPI_File_get_view(MPI_File file, MPI_Offset* start, MPI_Datatype* element, MPI_Datatype* tile, char* form) {
    return local_call([&](Session& session) {
        const File::View& view = session.file(file)->view;
        int length = 0;
        copy_text("native", form, &length, MPI_MAX_DATAREP_STRING);
        given(start) = view.start;
        given(element) = session.hand_out(view.element);
        given(tile) = session.hand_out(view.tile);
    });
}

int MPI_File_get_type_extent(MPI_File file, MPI_Datatype type, MPI_Aint* extent) {
    return local_call([&](Session& session) {
        session.file(file);
        given(extent) = session.layout(type).extent();
    });
}

int MPI_File_get_byte_offset(MPI_File file, MPI_Offset offset, MPI_Offset* byte) {
    return local_call([&](Session& session) { given(byte) = session.file(file)->byte_at(offset); });
}

int MPI_File_seek(MPI_File handle, MPI_Offset offset, int whence) {
    return local_call([&](Session& session) {
        const auto file = session.file(handle);
        file->position = file->sought(file->position, offset, whence);
    });
}

int MPI_File_get_position(MPI_File file, MPI_Offset* offset) {
    return local_call([&](Session& session) { given(offset) = session.file(file)->position; });
}

int MPI_File_seek_shared(MPI_File handle, MPI_Offset offset, int whence) {
    return timed_call([&](Session& session) {
        const auto file = session.file(handle);
        file->set_shared_position(
            [&] { return file->sought(file->update_shared_position(MPI_NO_OP, 0), offset, whence); });
    });
}

int MPI_File_get_position_shared(MPI_File file, MPI_Offset* offset) {
    return timed_call(
        [&](Session& session) { given(offset) = session.file(file)->update_shared_position(MPI_NO_OP, 0); });
}
}

}  // namespace ouro::mpi
