#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "diagnosis/diagnosis.hpp"
#include "diagnosis/moment.hpp"
#include "diagnosis/rank_grids.hpp"
#include "mpi/runtime/mpi_observer.hpp"

namespace ouro::diagnosis {

/// Sums the time that ranks wait for each other, by kind and call site, and shares out the blame for it.
///
/// A wait is blamed on the scenarios in which the late rank has a greater lead than the waiting one. Leads travel
/// with messages, so the blame reaches back through any chain of waits.
class Waiting {
public:
    explicit Waiting(Timeline& timeline) : timeline_(timeline), calls_(timeline.ranks) {}

    /// The rank has been waiting, if at all, in `call` and since `idle`.
    void begin(const mpi::CallRecord& call, const Moment& idle);
    /// The call needed something that another rank began only at `until`. Only its longest wait counts.
    void needs(int rank, WaitKind kind, Cycle until, const Moment& other);
    void end(int rank);
    /// The waits of a rank that is not watched do not count.
    void watch(int rank, bool is_watched) { calls_[rank].is_watched = is_watched; }

    void join(const mpi::CollectiveRecord& collective, const Moment& clock);
    void leave(const mpi::CollectiveRecord& collective);

    [[nodiscard]] std::vector<Wait> waits(const mpi::Symbols& symbols) const;
    [[nodiscard]] double blame(Scenario scenario) const { return scenario < blame_.size() ? blame_[scenario] : 0; }

private:
    struct OpenCall {
        mpi::CallRecord call;
        Moment idle;
        Moment awaited;
        WaitKind kind{};
        bool is_watched = true;
    };

    /// The entries into one collective.
    struct Meeting {
        Moment last;
        std::optional<Moment> root;
        std::optional<Moment> first_but_root;
        int gone = 0;
    };

    Timeline& timeline_;
    std::vector<OpenCall> calls_;
    std::map<std::pair<mpi::CommunicatorId, std::uint64_t>, Meeting> meetings_;
    std::map<std::tuple<mpi::Address, WaitKind, std::string_view>, Cycle> cycles_;
    std::vector<double> blame_;
};

}  // namespace ouro::diagnosis
