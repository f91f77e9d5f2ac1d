// Making communicators. Their members agree, over the network, on a context that none of them has used.
#include "mpi/api/new_communicators.hpp"

#include "mpi/api/collective_call.hpp"
#include "mpi/api/message_request.hpp"

namespace ouro::mpi {
namespace {

template <typename Value>
Bytes bytes_of(Value& value) {
    return std::as_writable_bytes(std::span(&value, 1));
}

/// Over the other group, for an intercommunicator.
Context highest_context(Session& session, const CommunicatorPointer& communicator, Context own,
                        bool is_software_only = false) {
    CollectiveCall call(session, communicator, CollectiveShape::all_to_all);
    call.collective().is_software_only = is_software_only;
    const auto algorithm = call.is_between_groups() ? allreduce_between_groups : allreduce;
    Context highest = 0;
    call.run(algorithm(call.collective(), bytes_of(own), bytes_of(highest), session.reduction(MPI_MAX, MPI_UINT32_T)));
    return highest;
}

Context agree_on_context(Session& session, const CommunicatorPointer& communicator) {
    const Context highest = highest_context(session, communicator, session.next_context);
    return communicator->remote ? std::max(highest, highest_context(session, communicator, highest)) : highest;
}

void require_members_of(const Communicator& communicator, const Group& group) {
    communicator.require_one_group();
    for (const int member : group.members()) {
        require(communicator.group->place_of(member).has_value(), MPI_ERR_GROUP,
                "rank {} of the group is not in the communicator", *group.place_of(member));
    }
}

struct Wish {
    int color;
    int key;
    Context next_context;
};

GroupPointer group_of_color(const Group& old, std::span<const Wish> wishes, int color) {
    std::vector<int> members;
    for (int place = 0; place < old.size(); ++place) {
        if (wishes[place].color == color) members.push_back(place);
    }
    std::ranges::stable_sort(members, {}, [&](int place) { return wishes[place].key; });
    for (int& member : members) member = old.members()[member];
    return Session::group_of(std::move(members));
}

MPI_Comm split_communicator(Session& session, MPI_Comm handle, int color, int key) {
    const auto old = session.communicator(handle);
    require(color >= 0 || color == MPI_UNDEFINED, MPI_ERR_ARG, "a color of {} is negative", color);
    Wish own{color, key, session.next_context};
    std::vector<Wish> wishes(old->group->size() + (old->remote ? old->remote->size() : 0));
    const auto ours = std::span(wishes).first(old->group->size());
    const auto theirs = std::span(wishes).subspan(ours.size());
    CollectiveCall within(session, old, CollectiveShape::all_to_all);
    within.run(allgather(within.collective(), bytes_of(own), std::as_writable_bytes(ours)));
    if (old->remote) {
        CollectiveCall across(session, old, CollectiveShape::all_to_all);
        across.run(
            swap_between_groups(across.collective(), std::as_writable_bytes(ours), std::as_writable_bytes(theirs)));
    }

    const GroupPointer remote = old->remote ? group_of_color(*old->remote, theirs, color) : nullptr;
    if (color == MPI_UNDEFINED || (remote && remote->size() == 0)) return MPI_COMM_NULL;
    const Context context = std::ranges::max(wishes, {}, &Wish::next_context).next_context;
    return session.add_communicator(group_of_color(*old->group, ours, color), remote, context, old.get());
}

/// The leaders of two groups swap their lists, and each tells its own group.
std::vector<int> swap_lists(Session& session, const CommunicatorPointer& local, int leader,
                            const std::vector<int>& ours, MPI_Comm bridge, int remote_leader, int tag) {
    std::vector<int> theirs;
    int length = 0;
    if (local->rank == leader) {
        theirs.resize(max_ranks + 1);
        MessageRequest receive(session, Mode::receive, theirs.data(), max_ranks + 1, MPI_INT, remote_leader, tag,
                               bridge);
        MessageRequest send(session, Mode::standard, ours.data(), static_cast<int>(ours.size()), MPI_INT, remote_leader,
                            tag, bridge);
        receive.start(session);
        send.start(session);
        send.wait(session);
        MPI_Status status{};
        receive.wait(session, &status);
        length = static_cast<int>(bytes_in(status) / sizeof(int));
    }
    const auto tell_group = [&](Bytes bytes) {
        CollectiveCall call(session, local, CollectiveShape::one_to_all, leader);
        call.run(broadcast(call.collective(), bytes, leader));
    };
    tell_group(bytes_of(length));
    theirs.resize(length);
    tell_group(std::as_writable_bytes(std::span(theirs)));
    return theirs;
}

}  // namespace

MPI_Comm create_communicator(Session& session, const CommunicatorPointer& old, const GroupPointer& group) {
    require_members_of(*old, *group);
    const Context context = agree_on_context(session, old);
    return group->place_of(session.rank.number()) ? session.add_communicator(group, nullptr, context, old.get())
                                                  : MPI_COMM_NULL;
}

extern "C" {

int MPI_Comm_dup(MPI_Comm old, MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto original = session.communicator(old);
        given(comm) = session.add_communicator(original->group, original->remote, agree_on_context(session, original),
                                               original.get());
        session.communicators[*comm]->grid = original->grid;
    });
}

int MPI_Comm_split(MPI_Comm old, int color, int key, MPI_Comm* comm) {
    return timed_call([&](Session& session) { given(comm) = split_communicator(session, old, color, key); });
}

int MPI_Comm_split_type(MPI_Comm old, int kind, int key, MPI_Info /*info*/, MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const int color = kind == MPI_COMM_TYPE_SHARED ? number(session.rank.node()) : MPI_UNDEFINED;
        given(comm) = split_communicator(session, old, color, key);
    });
}

int MPI_Comm_create(MPI_Comm old, MPI_Group group, MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto parent = session.communicator(old);
        const auto place = session.groups[group]->place_of(session.rank.number());
        given(comm) = parent->remote ? split_communicator(session, old, place ? 0 : MPI_UNDEFINED, place.value_or(0))
                                     : create_communicator(session, parent, session.groups[group]);
    });
}

int MPI_Comm_create_group(MPI_Comm old, MPI_Group group, int /*tag*/, MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto parent = session.communicator(old);
        const GroupPointer members = session.groups[group];
        require_members_of(*parent, *members);
        given(comm) = MPI_COMM_NULL;
        const auto place = members->place_of(session.rank.number());
        if (!place) return;
        // Only the members take part, so they cannot number this among the parent's collectives. Unicasts keep
        // their order without a number, and with one thread the tag has nothing to tell apart.
        const Context context = parent->context + 2;
        const auto meeting = std::make_shared<Communicator>(
            Communicator{members, nullptr, *place, context, communicator_id(context, members->members().front())});
        given(comm) = session.add_communicator(
            members, nullptr, highest_context(session, meeting, session.next_context, true), parent.get());
    });
}

int MPI_Intercomm_create(MPI_Comm local, int leader, MPI_Comm bridge, int remote_leader, int tag, MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto own = session.communicator(local);
        own->require_one_group();
        std::vector<int> ours = own->group->members();
        ours.push_back(static_cast<int>(agree_on_context(session, own)));
        std::vector<int> theirs = swap_lists(session, own, leader, ours, bridge, remote_leader, tag);
        require(theirs.size() > 1, MPI_ERR_RANK, "the other group's leader did not answer with its members");
        const Context context = std::max<Context>(ours.back(), theirs.back());
        theirs.pop_back();
        given(comm) = session.add_communicator(own->group, Session::group_of(std::move(theirs)), context, own.get());
    });
}

int MPI_Intercomm_merge(MPI_Comm old, int high, MPI_Comm* comm) {
    return timed_call([&](Session& session) {
        const auto both = session.communicator(old);
        both->require_two_groups();
        bool is_high = high != 0;
        bool other_is_high = false;
        CollectiveCall call(session, both, CollectiveShape::all_to_all);
        call.run(swap_between_groups(call.collective(), bytes_of(is_high), bytes_of(other_is_high)));
        std::vector<int> members = both->group->members();
        const auto& others = both->remote->members();
        const bool comes_first = std::pair(is_high, members.front()) < std::pair(other_is_high, others.front());
        members.insert(comes_first ? members.end() : members.begin(), others.begin(), others.end());
        given(comm) = session.add_communicator(Session::group_of(std::move(members)), nullptr,
                                               agree_on_context(session, both), both.get());
    });
}
}

}  // namespace ouro::mpi
