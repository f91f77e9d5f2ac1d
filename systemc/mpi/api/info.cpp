#include <cstring>

#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

std::string_view checked_key(const char* key) {
    require(key != nullptr && *key != '\0' && std::strlen(key) <= MPI_MAX_INFO_KEY, MPI_ERR_INFO_KEY,
            "the key is empty, or too long");
    return key;
}

/// Null if there is none, which `flag` is told.
const std::string* value_of(Session& session, MPI_Info handle, const char* key, int* flag) {
    Info& info = *session.infos[handle];
    const auto found = info.find(checked_key(key));
    given(flag) = found != info.hints.end();
    return *flag != 0 ? &found->value : nullptr;
}

}  // namespace

extern "C" {

int MPI_Info_create(MPI_Info* info) {
    return local_call([&](Session& session) { given(info) = session.add_info({}); });
}

int MPI_Info_dup(MPI_Info old, MPI_Info* info) {
    return local_call([&](Session& session) { given(info) = session.add_info(*session.infos[old]); });
}

int MPI_Info_free(MPI_Info* info) {
    return local_call([&](Session& session) { session.infos.remove(given(info)); });
}

int MPI_Info_set(MPI_Info info, const char* key, const char* value) {
    return local_call([&](Session& session) {
        require(value != nullptr && std::strlen(value) <= MPI_MAX_INFO_VAL, MPI_ERR_INFO_VALUE,
                "the value is null, or too long");
        session.infos[info]->set({std::string(checked_key(key)), value});
    });
}

int MPI_Info_delete(MPI_Info handle, const char* key) {
    return local_call([&](Session& session) {
        Info& info = *session.infos[handle];
        const auto found = info.find(checked_key(key));
        require(found != info.hints.end(), MPI_ERR_INFO_NOKEY, "there is no key {}", key);
        info.hints.erase(found);
    });
}

int MPI_Info_get(MPI_Info info, const char* key, int room, char* value, int* flag) {
    return local_call([&](Session& session) {
        if (const auto* found = value_of(session, info, key, flag))
            copy_text(*found, value, &room, checked_count(room) + 1);
    });
}

int MPI_Info_get_string(MPI_Info info, const char* key, int* room, char* value, int* flag) {
    return local_call([&](Session& session) {
        const auto* found = value_of(session, info, key, flag);
        if (found == nullptr) return;
        if (given(room) > 0) copy_text(*found, value, room, *room);
        *room = static_cast<int>(found->size()) + 1;
    });
}

int MPI_Info_get_valuelen(MPI_Info info, const char* key, int* length, int* flag) {
    return local_call([&](Session& session) {
        if (const auto* found = value_of(session, info, key, flag)) given(length) = static_cast<int>(found->size());
    });
}

int MPI_Info_get_nkeys(MPI_Info info, int* count) {
    return local_call([&](Session& session) { given(count) = static_cast<int>(session.infos[info]->hints.size()); });
}

int MPI_Info_get_nthkey(MPI_Info info, int index, char* key) {
    return local_call([&](Session& session) {
        const auto& hints = session.infos[info]->hints;
        require(index >= 0 && index < std::ssize(hints), MPI_ERR_ARG, "there is no key {} among {}", index,
                hints.size());
        copy_text(hints[index].key, key, &index, MPI_MAX_INFO_KEY + 1);
    });
}
}

}  // namespace ouro::mpi
