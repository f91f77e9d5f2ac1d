#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/json_result.hpp"
#include "support/cycle.hpp"
#include "topology/torus.hpp"

namespace ouro::diagnosis {

/// Less than this is not worth a programmer's while, and is within the error of sampling.
inline constexpr double least_useful_speedup = 1.03;

enum class WaitKind : std::uint8_t {
    late_sender,
    late_receiver,
    wait_at_barrier,
    wait_at_nxn,
    late_broadcast,
    early_reduce,
    late_contribution,
    wait_at_scan,
    wait_at_end
};

struct Wait {
    WaitKind kind;
    std::string call;
    std::string site;
    Cycle cycles;
};

/// A function whose work makes other ranks wait.
struct Cause {
    std::string function;
    std::string site;
    std::vector<int> ranks;
    bool in_turn;  ///< Its ranks do much the same work in all, but not at the same time.
    Cycle wait_cycles;
    double predicted_speedup;
};

struct ContendedLink {
    Node node;
    Port port;
    Node to;
    std::uint64_t flits;
    Cycle stall_cycles;  ///< Those of packets that were held up further back, too.
};

/// Cycles are summed over ranks or packets. Every list has the largest first.
struct Diagnosis {
    Cycle cycles = 0;           ///< The length of what was diagnosed.
    bool is_of_phases = false;  ///< MPI_Pcontrol has left part of the run out.
    Cycle rank_cycles = 0;      ///< That length, summed over the ranks.
    Cycle wait_cycles = 0;
    std::vector<Wait> waits;
    std::vector<Cause> causes;
    bool balanced = true;
    double balanced_speedup = 1;  ///< With all computation spread evenly.
    Cycle contention_cycles = 0;
    double uncontended_speedup = 1;
    std::vector<ContendedLink> links;
};

bool contention_matters(const Diagnosis& diagnosis);
/// It matters more than any one cause.
bool contention_comes_first(const Diagnosis& diagnosis);

Json to_json(const Diagnosis& diagnosis);

/// "late sender".
std::string name_of(WaitKind kind);

}  // namespace ouro::diagnosis
