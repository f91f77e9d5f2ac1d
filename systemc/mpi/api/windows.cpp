// Making windows, and asking about them.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "mpi/api/library_collectives.hpp"
#include "mpi/api/new_communicators.hpp"
#include "mpi/api/window.hpp"

namespace ouro::mpi {
namespace {

struct WindowMemory {
    void* base;
    std::shared_ptr<void> owner;
};

/// Rank 0 makes a file without a name, and the others open it through its descriptor.
WindowMemory share_memory(Session& session, const CommunicatorPointer& communicator, MPI_Aint own_size) {
    for (const int member : communicator->group->members()) {
        require(session.rank.nodes()[member] == session.rank.node(), MPI_ERR_RMA_SHARED,
                "its ranks are on several nodes; split them with MPI_Comm_split_type, and see --ranks-per-node");
    }
    session.rank.stay_in_step();
    const std::vector<MPI_Aint> sizes = gather_all(session, communicator, own_size);
    const MPI_Aint size = std::max(std::accumulate(sizes.begin(), sizes.end(), MPI_Aint{0}), MPI_Aint{1});
    int file = communicator->rank == 0 ? memfd_create("window", MFD_CLOEXEC) : -1;
    if (file >= 0 && ftruncate(file, size) != 0) close(std::exchange(file, -1));
    std::array first{getpid(), file};
    tell_all(session, communicator, bytes_of(first));
    if (communicator->rank != 0)
        file = open(fmt::format("/proc/{}/fd/{}", first[0], first[1]).c_str(), O_RDWR | O_CLOEXEC);
    void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    const std::shared_ptr<void> owner(start, [size](void* mapped) { munmap(mapped, size); });
    const std::vector<char> are_mapped = gather_all<char>(session, communicator, start != MAP_FAILED);
    close(file);
    require(std::ranges::count(are_mapped, 0) == 0, MPI_ERR_NO_MEM, "there is no room to share {} bytes", size);
    return {static_cast<std::byte*>(start) +
                std::accumulate(sizes.begin(), sizes.begin() + communicator->rank, MPI_Aint{0}),
            owner};
}

WindowMemory own_memory(MPI_Aint size) {
    void* start = size > 0 ? std::calloc(1, size) : nullptr;
    require(size == 0 || start != nullptr, MPI_ERR_NO_MEM, "there is no room for {} bytes", size);
    return {start, {start, std::free}};
}

/// With the flavors that allocate, `base` is where to say the address.
int create_window(int flavor, void* base, MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, MPI_Win* win,
                  const Entry& entry = Entry()) {
    const auto body = [&](Session& session) {
        const auto parent = session.communicator(comm);
        require(size >= 0, MPI_ERR_SIZE, "a size of {} is negative", size);
        require(unit > 0, MPI_ERR_DISP, "a unit of {} bytes is too small", unit);
        given(win) = MPI_WIN_NULL;
        const CommunicatorPointer own = private_copy(session, parent);
        own->info = {{{"no_locks", "false"},
                      {"accumulate_ordering", "rar,raw,war,waw"},
                      {"accumulate_ops", "same_op_no_op"},
                      {"same_size", "false"},
                      {"same_disp_unit", "false"},
                      {"alloc_shared_noncontig", "false"}}};
        own->info.update_known(session.hints(info));
        WindowMemory memory{base};
        if (flavor == MPI_WIN_FLAVOR_ALLOCATE || flavor == MPI_WIN_FLAVOR_SHARED) {
            memory = flavor == MPI_WIN_FLAVOR_SHARED ? share_memory(session, own, size) : own_memory(size);
            given(static_cast<void**>(base)) = memory.base;
        }
        session.rank.expose_memory();
        const auto window = std::make_shared<Window>(session, own, flavor, memory.base, size, unit);
        window->memory = memory.owner;
        *win = own->handle = session.windows.add(window);
    };
    return timed_call(body, entry);
}

Exposure& dynamic_exposure(Session& session, MPI_Win win) {
    const auto window = session.window(win);
    require(window->flavor == MPI_WIN_FLAVOR_DYNAMIC, MPI_ERR_RMA_FLAVOR, "the window is not dynamic");
    return *window->exposure;
}

}  // namespace

extern "C" {

int MPI_Win_create(void* base, MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, MPI_Win* win) {
    return create_window(MPI_WIN_FLAVOR_CREATE, base, size, unit, info, comm, win);
}

int MPI_Win_allocate(MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void* base, MPI_Win* win) {
    return create_window(MPI_WIN_FLAVOR_ALLOCATE, base, size, unit, info, comm, win);
}

int MPI_Win_allocate_shared(MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void* base, MPI_Win* win) {
    return create_window(MPI_WIN_FLAVOR_SHARED, base, size, unit, info, comm, win);
}

int MPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win* win) {
    return create_window(MPI_WIN_FLAVOR_DYNAMIC, MPI_BOTTOM, 0, 1, info, comm, win);
}

int MPI_Win_attach(MPI_Win win, void* base, MPI_Aint size) {
    return timed_call([&](Session& session) {
        require(size >= 0, MPI_ERR_SIZE, "a size of {} is negative", size);
        dynamic_exposure(session, win).regions[std::bit_cast<std::uintptr_t>(base)] = size;
    });
}

int MPI_Win_detach(MPI_Win win, const void* base) {
    return timed_call([&](Session& session) {
        require(dynamic_exposure(session, win).regions.erase(std::bit_cast<std::uintptr_t>(base)) > 0, MPI_ERR_BASE,
                "nothing is attached there");
    });
}

int MPI_Win_shared_query(MPI_Win win, int rank, MPI_Aint* size, int* unit, void* base) {
    return local_call([&](Session& session) {
        const auto window = session.window(win);
        require(window->flavor == MPI_WIN_FLAVOR_SHARED, MPI_ERR_RMA_FLAVOR, "the window is not shared");
        const auto& parts = window->parts;
        if (rank == MPI_PROC_NULL) {
            rank = static_cast<int>(
                (std::ranges::find_if(parts, [](const auto& part) { return part.size > 0; }) - parts.begin()) %
                std::ssize(parts));
        }
        (void)window->communicator->world_rank(rank);
        auto* start = static_cast<std::byte*>(window->memory.get());
        for (const auto& part : std::span(parts).first(rank)) start += part.size;
        given(static_cast<void**>(base)) = start;
        given(size) = parts[rank].size;
        given(unit) = parts[rank].unit;
    });
}

int MPI_Win_free(MPI_Win* win) {
    return timed_call([&](Session& session) {
        const auto window = session.window(given(win));
        window->communicator->attributes.clear(*win);
        window->close();
        session.windows.remove(*win);
    });
}

int MPI_Win_get_group(MPI_Win win, MPI_Group* group) {
    return local_call(
        [&](Session& session) { given(group) = session.add_group(session.window(win)->communicator->group); });
}

int MPI_Win_get_name(MPI_Win win, char* name, int* length) {
    return local_call([&](Session& session) {
        copy_text(session.window(win)->communicator->name, name, length, MPI_MAX_OBJECT_NAME);
    });
}

int MPI_Win_set_name(MPI_Win win, const char* name) {
    return local_call([&](Session& session) { session.window(win)->communicator->name = &given(name); });
}

int MPI_Win_get_info(MPI_Win win, MPI_Info* info) {
    return local_call(
        [&](Session& session) { given(info) = session.add_info(session.window(win)->communicator->info); });
}

int MPI_Win_set_info(MPI_Win win, MPI_Info info) {
    return local_call(
        [&](Session& session) { session.window(win)->communicator->info.update_known(session.hints(info)); });
}
}

}  // namespace ouro::mpi
