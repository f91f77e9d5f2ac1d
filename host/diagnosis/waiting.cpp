#include "diagnosis/waiting.hpp"

#include <algorithm>

namespace ouro::diagnosis {

void Waiting::begin(const mpi::CallRecord& call, const Moment& idle) {
    OpenCall& open = calls_[call.rank];
    open.call = call;
    open.idle = idle;
    open.awaited.cycle = idle.cycle;
}

void Waiting::needs(int rank, WaitKind kind, Cycle until, const Moment& other) {
    OpenCall& open = calls_[rank];
    if (until <= open.awaited.cycle || !open.is_watched) return;
    open.kind = kind;
    open.awaited = other;
    open.awaited.cycle = until;
}

void Waiting::end(int rank) {
    OpenCall& open = calls_[rank];
    const Cycle cycles = open.awaited.cycle - open.idle.cycle;
    if (cycles == 0) return;
    cycles_[{open.call.site, open.kind, open.call.name}] += cycles;
    timeline_.add(rank, Activity::waiting, open.idle.cycle, open.awaited.cycle);
    open.idle.cycle = open.awaited.cycle;

    const auto excess = [&](Scenario scenario) {
        return scenario == no_computing ? 0 : std::max(0.0, open.awaited.lead(scenario) - open.idle.lead(scenario));
    };
    blame_.resize(std::max(blame_.size(), open.awaited.scenarios()));
    double all_excess = 0;
    for (Scenario scenario = 0; scenario < blame_.size(); ++scenario) all_excess += excess(scenario);
    // What no scenario explains is the time that messages take, and is nobody's fault.
    const double scale = static_cast<double>(cycles) / std::max(all_excess, static_cast<double>(cycles));
    for (Scenario scenario = 0; scenario < blame_.size(); ++scenario) blame_[scenario] += scale * excess(scenario);
}

void Waiting::join(const mpi::CollectiveRecord& collective, const Moment& clock) {
    Meeting& meeting = meetings_[{collective.communicator, collective.instance}];
    meeting.last = clock;
    meeting.last.cycle = collective.call.entered;
    if (collective.root == collective.call.rank) {
        meeting.root = meeting.last;
    } else if (collective.root && !meeting.first_but_root) {
        meeting.first_but_root = meeting.last;
    }
}

void Waiting::leave(const mpi::CollectiveRecord& collective) {
    const std::pair key(collective.communicator, collective.instance);
    Meeting& meeting = meetings_[key];
    const int rank = collective.call.rank;
    const auto needs_entry = [&](WaitKind kind, const Moment& entry) { needs(rank, kind, entry.cycle, entry); };
    switch (collective.shape) {
        case mpi::CollectiveShape::barrier:
            needs_entry(WaitKind::wait_at_barrier, meeting.last);
            break;
        case mpi::CollectiveShape::all_to_all:
            needs_entry(WaitKind::wait_at_nxn, meeting.last);
            break;
        case mpi::CollectiveShape::prefix:
            needs_entry(WaitKind::wait_at_scan, meeting.last);
            break;
        case mpi::CollectiveShape::one_to_all:
            if (collective.root && meeting.root) needs_entry(WaitKind::late_broadcast, *meeting.root);
            break;
        case mpi::CollectiveShape::all_to_one:
            if (collective.root != rank || !meeting.first_but_root) break;
            needs_entry(WaitKind::early_reduce, *meeting.first_but_root);
            end(rank);
            needs_entry(WaitKind::late_contribution, meeting.last);
    }
    if (++meeting.gone >= collective.participants) meetings_.erase(key);
}

std::vector<Wait> Waiting::waits(const mpi::Symbols& symbols) const {
    // The compiler may make several calls of one line.
    std::map<std::tuple<std::string, WaitKind, std::string_view>, Cycle> by_line;
    for (const auto& [key, cycles] : cycles_) {
        const auto& [address, kind, call] = key;
        by_line[{symbols.site(address), kind, call}] += cycles;
    }
    std::vector<Wait> waits;
    for (const auto& [key, cycles] : by_line) {
        const auto& [site, kind, call] = key;
        waits.push_back({kind, std::string(call), site, cycles});
    }
    std::ranges::stable_sort(waits, std::greater(), &Wait::cycles);
    return waits;
}

}  // namespace ouro::diagnosis
