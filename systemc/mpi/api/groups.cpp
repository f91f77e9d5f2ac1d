#include "mpi/api/call.hpp"

namespace ouro::mpi {
namespace {

int member_at(const Group& group, int place) {
    require(place >= 0 && place < group.size(), MPI_ERR_RANK, "the group has no rank {} (0 to {})", place,
            group.size() - 1);
    return group.members()[place];
}

std::vector<int> members_at(const Group& group, std::span<const int> places) {
    std::vector<bool> is_taken(group.size());
    std::vector<int> members;
    for (const int place : places) {
        members.push_back(member_at(group, place));
        require(!is_taken[place], MPI_ERR_RANK, "rank {} is named twice", place);
        is_taken[place] = true;
    }
    return members;
}

std::vector<int> members_in_ranges(const Group& group, int count, int ranges[][3]) {
    std::vector<int> places;
    for (const auto& [first, last, stride] : std::span(ranges, checked_count(count))) {
        require(stride != 0, MPI_ERR_ARG, "a range has a stride of 0");
        for (std::int64_t place = first; stride > 0 ? place <= last : place >= last; place += stride) {
            member_at(group, places.emplace_back(static_cast<int>(place)));
        }
    }
    return members_at(group, places);
}

/// Those members of `group` that are, or are not, in `other`.
std::vector<int> filtered(const Group& group, const Group& other, bool are_in_other) {
    std::vector<int> members = group.members();
    std::erase_if(members, [&](int member) { return other.place_of(member).has_value() != are_in_other; });
    return members;
}

template <typename Members>
int derive_group(MPI_Group old, MPI_Group* group, Members members, const Entry& entry = Entry()) {
    return local_call(
        [&](Session& session) {
            given(group) = session.add_group(Session::group_of(members(session, *session.groups[old])));
        },
        entry);
}

}  // namespace

int compare_groups(const Group& one, const Group& other) {
    if (one.members() == other.members()) return MPI_IDENT;
    return one.size() == other.size() && filtered(one, other, false).empty() ? MPI_SIMILAR : MPI_UNEQUAL;
}

extern "C" {

int MPI_Group_size(MPI_Group group, int* size) {
    return local_call([&](Session& session) { given(size) = session.groups[group]->size(); });
}

int MPI_Group_rank(MPI_Group group, int* rank) {
    return local_call([&](Session& session) {
        given(rank) = session.groups[group]->place_of(session.rank.number()).value_or(MPI_UNDEFINED);
    });
}

int MPI_Group_translate_ranks(MPI_Group from, int count, const int ranks[], MPI_Group to, int translated[]) {
    return local_call([&](Session& session) {
        std::ranges::transform(std::span(ranks, checked_count(count)), translated, [&](int rank) {
            if (rank == MPI_PROC_NULL) return rank;
            return session.groups[to]->place_of(member_at(*session.groups[from], rank)).value_or(MPI_UNDEFINED);
        });
    });
}

int MPI_Group_compare(MPI_Group one, MPI_Group other, int* result) {
    return local_call(
        [&](Session& session) { given(result) = compare_groups(*session.groups[one], *session.groups[other]); });
}

int MPI_Group_incl(MPI_Group old, int count, const int ranks[], MPI_Group* group) {
    return derive_group(old, group, [&](Session&, const Group& all) {
        return members_at(all, {ranks, checked_count(count)});
    });
}

int MPI_Group_excl(MPI_Group old, int count, const int ranks[], MPI_Group* group) {
    return derive_group(old, group, [&](Session&, const Group& all) {
        return filtered(all, Group(members_at(all, {ranks, checked_count(count)})), false);
    });
}

int MPI_Group_range_incl(MPI_Group old, int count, int ranges[][3], MPI_Group* group) {
    return derive_group(old, group, [&](Session&, const Group& all) { return members_in_ranges(all, count, ranges); });
}

int MPI_Group_range_excl(MPI_Group old, int count, int ranges[][3], MPI_Group* group) {
    return derive_group(old, group, [&](Session&, const Group& all) {
        return filtered(all, Group(members_in_ranges(all, count, ranges)), false);
    });
}

int MPI_Group_union(MPI_Group one, MPI_Group other, MPI_Group* group) {
    return derive_group(one, group, [&](Session& session, const Group& first) {
        std::vector<int> members = filtered(*session.groups[other], first, false);
        members.insert(members.begin(), first.members().begin(), first.members().end());
        return members;
    });
}

int MPI_Group_intersection(MPI_Group one, MPI_Group other, MPI_Group* group) {
    return derive_group(one, group, [&](Session& session, const Group& first) {
        return filtered(first, *session.groups[other], true);
    });
}

int MPI_Group_difference(MPI_Group one, MPI_Group other, MPI_Group* group) {
    return derive_group(one, group, [&](Session& session, const Group& first) {
        return filtered(first, *session.groups[other], false);
    });
}

int MPI_Group_free(MPI_Group* group) {
    return local_call([&](Session& session) {
        if (given(group) != MPI_GROUP_EMPTY) session.groups.remove(*group);
        given(group) = MPI_GROUP_NULL;
    });
}
}

}  // namespace ouro::mpi
