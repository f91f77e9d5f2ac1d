#pragma once

#include <deque>
#include <memory>

#include "tops/rig.hpp"

namespace ouro::tb {

enum BurstKind { fixed_burst, incrementing_burst, wrapping_burst };
enum Response { okay = 0, subordinate_error = 2, decode_error = 3 };
inline constexpr std::uint64_t page_bytes = 4096;

/// What AR or AW says, but for the ID.
struct Burst {
    std::uint64_t address;
    int beats;
    int size;  ///< A beat has 2 ^ size bytes.
    BurstKind kind = incrementing_burst;
    int cache = 0;
    int prot = 0;

    /// By the equations of the AXI specification.
    [[nodiscard]] std::uint64_t address_of(int beat) const;
};

struct DataBeat {
    Bits data;
    Bits strobes;
    int response = okay;
};

struct Transaction {
    bool is_write;
    Burst burst;
    std::uint64_t id = 0;
    bool multicast = false;
    Bits set;
    /// A write's from the start; a read's as its subordinate gives them.
    std::vector<DataBeat> data;
    int unanswered_beats = 0;  ///< Over all its subordinates.
    int response = okay;       ///< Of a write: the worst so far.
    /// The write before this one, if that went to another set, or only one of them goes to a set.
    std::shared_ptr<const Transaction> fence;
};

/// The beats that each subordinate is due. A manager uses only pages whose number within their range is its own,
/// modulo the nodes, so a subordinate can tell whose beat it has, and that none has overtaken another.
class AxiBoard {
public:
    struct DueBeat {
        std::shared_ptr<Transaction> transaction;
        int beat;
        std::uint64_t address;
    };

    explicit AxiBoard(Rig& rig);

    /// Says who is due its beats, or else makes its response DECERR.
    void post(int manager, const std::shared_ptr<Transaction>& transaction);
    /// Checks a beat that a subordinate is asked for against the next that it is due from that manager.
    DueBeat claim(int node, bool is_write, const Burst& burst, int beat);

    [[nodiscard]] std::uint64_t page_of(int manager, int node);
    /// To `node`, or now and then to no node's range.
    [[nodiscard]] Transaction random_transaction(int manager, int node, bool is_write, int most_beats);
    [[nodiscard]] bool has_range(int node) const { return sizes_[node] > 0; }

private:
    [[nodiscard]] int node_at(std::uint64_t address) const;
    [[nodiscard]] Burst random_burst(std::uint64_t page, int most_beats);

    Rig& rig_;
    int lanes_;
    std::vector<std::uint64_t> bases_;
    std::vector<std::uint64_t> sizes_;
    std::map<int, std::shared_ptr<const Transaction>> last_writes_;  ///< By manager.
    std::map<std::tuple<int, int, bool>, std::deque<DueBeat>> due_;  ///< By subordinate, manager and direction.
};

}  // namespace ouro::tb
