// Attributes of communicators, datatypes and windows. The MPII_ functions serve MPICH's Fortran library.
#include <climits>

#include "mpi/api/call.hpp"
#include "mpi/api/window.hpp"

namespace ouro::mpi {
namespace {

Attributes& attributes_of(Session& session, int null_handle, int handle) {
    if (null_handle == MPI_DATATYPE_NULL) return session.types[handle]->attributes;
    return (null_handle == MPI_COMM_NULL ? session.communicator(handle) : session.window(handle)->communicator)
        ->attributes;
}

const AttributeKey& key_for(Session& session, int null_handle, int key) {
    const AttributeKey& found = *session.attribute_keys[key];
    require(found.null_handle == null_handle, MPI_ERR_KEYVAL, "the key is for another kind of object");
    return found;
}

/// Null for one that has no value here. Fortran's keys are each one higher than C's.
MPI_Aint* predefined_attribute(Session& session, int null_handle, int handle, int key) {
    if (null_handle == MPI_WIN_NULL) return &session.window(handle)->predefined_attributes.at(key);
    static std::map<int, MPI_Aint> of_world{{MPI_TAG_UB, INT_MAX},
                                            {MPI_HOST, MPI_PROC_NULL},
                                            {MPI_IO, MPI_ANY_SOURCE},
                                            {MPI_WTIME_IS_GLOBAL, 1},
                                            {MPI_APPNUM, 0}};
    of_world[MPI_LASTUSEDCODE] = MPI_ERR_LASTCODE + std::ssize(session.added_errors);
    return of_world.contains(key) ? &of_world[key] : nullptr;
}

int get_attribute(int null_handle, int handle, int key, void* value, int* flag, AttributeForm form,
                  const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        Attributes& attributes = attributes_of(session, null_handle, handle);
        void*& into = given(static_cast<void**>(value));
        const bool is_predefined = null_handle == MPI_WIN_NULL
                                       ? key >= MPI_WIN_BASE && key <= MPI_WIN_MODEL + 1
                                       : null_handle == MPI_COMM_NULL && key >= MPI_TAG_UB && key <= MPI_APPNUM + 1;
        if (!is_predefined) {
            given(flag) = attributes.get(key_for(session, null_handle, key), into, form);
            return;
        }
        const int c_key = (key - 1) | 1;
        // An `int` is read through a pointer to its MPI_Aint, whose low bytes come first.
        MPI_Aint* found = predefined_attribute(session, null_handle, handle, c_key);
        given(flag) = found != nullptr;
        if (found == nullptr) return;
        into = key != c_key || key == MPI_WIN_BASE ? std::bit_cast<void*>(*found) : found;
    };
    return local_call(body, entry);
}

int set_attribute(int null_handle, int handle, int key, void* value, AttributeForm form, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        Attributes& attributes = attributes_of(session, null_handle, handle);
        attributes.set(handle, key_for(session, null_handle, key), value, form);
    };
    return local_call(body, entry);
}

int delete_attribute(int null_handle, int handle, int key, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        Attributes& attributes = attributes_of(session, null_handle, handle);
        attributes.remove(handle, key_for(session, null_handle, key));
    };
    return local_call(body, entry);
}

int create_key(const AttributeKey& description, int* key, const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const auto created = std::make_shared<AttributeKey>(description);
        given(key) = created->number = session.attribute_keys.add(created);
    };
    return local_call(body, entry);
}

/// The key itself stays, for the objects that have it.
int free_key(int null_handle, int* key, const Entry& entry = Entry()) {
    return local_call(
        [&](Session& session) { key_for(session, null_handle, std::exchange(given(key), MPI_KEYVAL_INVALID)); }, entry);
}

}  // namespace

extern "C" {

int MPI_Comm_create_keyval(AttributeKey::Copy* copy, AttributeKey::Delete* release, int* key, void* state) {
    return create_key({MPI_COMM_NULL, copy, release, state}, key);
}

int MPI_Comm_free_keyval(int* key) {
    return free_key(MPI_COMM_NULL, key);
}

int MPI_Comm_set_attr(MPI_Comm comm, int key, void* value) {
    return set_attribute(MPI_COMM_NULL, comm, key, value, AttributeForm::pointer);
}

int MPII_Comm_set_attr(MPI_Comm comm, int key, void* value, AttributeForm form) {
    return set_attribute(MPI_COMM_NULL, comm, key, value, form);
}

int MPI_Comm_get_attr(MPI_Comm comm, int key, void* value, int* flag) {
    return get_attribute(MPI_COMM_NULL, comm, key, value, flag, AttributeForm::pointer);
}

int MPII_Comm_get_attr(MPI_Comm comm, int key, void* value, int* flag, AttributeForm form) {
    return get_attribute(MPI_COMM_NULL, comm, key, value, flag, form);
}

int MPI_Comm_delete_attr(MPI_Comm comm, int key) {
    return delete_attribute(MPI_COMM_NULL, comm, key);
}

int MPI_Type_create_keyval(AttributeKey::Copy* copy, AttributeKey::Delete* release, int* key, void* state) {
    return create_key({MPI_DATATYPE_NULL, copy, release, state}, key);
}

int MPI_Type_free_keyval(int* key) {
    return free_key(MPI_DATATYPE_NULL, key);
}

int MPI_Type_set_attr(MPI_Datatype type, int key, void* value) {
    return set_attribute(MPI_DATATYPE_NULL, type, key, value, AttributeForm::pointer);
}

int MPII_Type_set_attr(MPI_Datatype type, int key, void* value, AttributeForm form) {
    return set_attribute(MPI_DATATYPE_NULL, type, key, value, form);
}

int MPI_Type_get_attr(MPI_Datatype type, int key, void* value, int* flag) {
    return get_attribute(MPI_DATATYPE_NULL, type, key, value, flag, AttributeForm::pointer);
}

int MPII_Type_get_attr(MPI_Datatype type, int key, void* value, int* flag, AttributeForm form) {
    return get_attribute(MPI_DATATYPE_NULL, type, key, value, flag, form);
}

int MPI_Type_delete_attr(MPI_Datatype type, int key) {
    return delete_attribute(MPI_DATATYPE_NULL, type, key);
}

int MPI_Win_create_keyval(AttributeKey::Copy* copy, AttributeKey::Delete* release, int* key, void* state) {
    return create_key({MPI_WIN_NULL, copy, release, state}, key);
}

int MPI_Win_free_keyval(int* key) {
    return free_key(MPI_WIN_NULL, key);
}

int MPI_Win_set_attr(MPI_Win win, int key, void* value) {
    return set_attribute(MPI_WIN_NULL, win, key, value, AttributeForm::pointer);
}

int MPII_Win_set_attr(MPI_Win win, int key, void* value, AttributeForm form) {
    return set_attribute(MPI_WIN_NULL, win, key, value, form);
}

int MPI_Win_get_attr(MPI_Win win, int key, void* value, int* flag) {
    return get_attribute(MPI_WIN_NULL, win, key, value, flag, AttributeForm::pointer);
}

int MPII_Win_get_attr(MPI_Win win, int key, void* value, int* flag, AttributeForm form) {
    return get_attribute(MPI_WIN_NULL, win, key, value, flag, form);
}

int MPI_Win_delete_attr(MPI_Win win, int key) {
    return delete_attribute(MPI_WIN_NULL, win, key);
}

void MPII_Keyval_set_proxy(int key, AttributeKey::CopyProxy* copy, AttributeKey::DeleteProxy* release) {
    local_call([&](Session& session) {
        session.attribute_keys[key]->copy_proxy = copy;
        session.attribute_keys[key]->delete_proxy = release;
    });
}

/// MPI_COMM_DUP_FN and its kin.
int MPIR_Dup_fn(MPI_Comm /*old*/, int /*key*/, void* /*state*/, void* value, void* copy, int* flag) {
    *static_cast<void**>(copy) = value;
    *flag = 1;
    return MPI_SUCCESS;
}
}

}  // namespace ouro::mpi
