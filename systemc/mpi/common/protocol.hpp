// What a rank's process and the simulator say to each other.
//
// They take turns. The rank runs ahead of the simulation, and notes what it does as commands. It hands them over as a
// batch, and is then parked: it only serves notices, until `Resume`. The simulator carries the batch out in simulated
// time, and then resumes the rank; a batch that ends in `Proceed` needs no answer, so its rank is resumed first, and
// computes meanwhile. No cycle depends on how fast either side runs.
//
// A comment that starts with "Tail:" says what bytes follow the record.
#pragma once

#include <optional>
#include <variant>

#include "mpi/common/combining.hpp"
#include "mpi/common/records.hpp"
#include "topology/torus.hpp"

namespace ouro::mpi {

/// Holds the descriptor of a rank's socket, until a process takes it.
inline constexpr const char* socket_variable = "OURO_RANK_SOCKET";
/// Raised with each change of this file.
inline constexpr int protocol_version = 3;

/// A rank's own number for a send or a receive. 0 is none.
using Handle = std::uint64_t;

/// A rank's buffer, as far as the simulator needs to know it.
struct BufferOutline {
    Handle handle;
    std::size_t size;
    bool is_contiguous;
};

namespace command {

/// Tail: the paths of the program and its libraries, each with its null.
struct Hello {
    int version = protocol_version;
    bool has_one_openmp_thread;
};
/// What the rank's own addresses mean by this number. Tail: the path.
struct Module {
    std::size_t number;
};

struct Init {};

/// The program's own code has run.
struct Computed {
    std::uint64_t blocks;
    Cycle cycles;
};
/// Tail: an Address, and perhaps those of its callers.
struct Sample {
    double cycles;
};
/// The library copies or combines so many.
struct Work {
    std::size_t bytes;
};
struct Sleep {
    Cycle cycles;
    Address site;
};
struct PollInVain {};
/// MPI_Pcontrol.
struct Phase {
    bool is_watched;
};

/// Tail: the call's name.
struct Enter {
    Address site;
};
struct Leave {};

/// Tail: the data, if there is little.
struct Send {
    BufferOutline buffer;
    Match to;
    CommunicatorId communicator;
    bool is_synchronous;
    bool is_taken_as_done;  ///< The rank needs no word of its end, and will `Settle`.
};
/// Waits until the sends that the rank has taken as done are.
struct Settle {};
/// Tail: the receivers.
struct Multicast {
    BufferOutline buffer;
    Match to;
    CommunicatorId communicator;
};
/// With `probed`, of the message that `Found` set aside.
struct Receive {
    BufferOutline buffer;
    Match from;
    Handle probed;
};
struct ReceiveMulticast {
    BufferOutline buffer;
    Match from;
    int readers;  ///< On this node.
};
/// Hands a contribution to the NIC's combiner. Tail: the group's members, and then the data.
struct Combine {
    BufferOutline buffer;
    Match operation;  ///< Its peer is the root.
    Combining combining;
};
struct Cancel {
    Handle handle;
};
/// The program has been handed the end of a transfer, or has given up its request.
struct Release {
    Handle handle;
    bool is_completed;
};
/// A probe has shown the program a message. With `set_aside`, no other receive can get it.
struct Found {
    Match message;
    Handle set_aside;
};

/// Tail: a packet of one-sided communication, which the simulator only carries.
struct Post {
    int peer;
    bool starts_message = false;
    std::size_t payload_bytes = 0;
};
struct Lock {
    LockRecord record;
    bool is_acquired;
};

/// Tail: the members, and then those of the remote group.
struct CommunicatorCreated {
    CommunicatorId id;
    int members;
};
struct CollectiveEntered {
    CollectiveRecord record;
};
struct CollectiveCompleted {
    CollectiveRecord record;
};

// Each of the rest ends a batch.

struct Proceed {};
struct ReadClock {};
/// Asks what has happened. It is answered once so many transfers have ended, or `probe` finds a message.
struct Await {
    std::size_t transfers;
    bool has_read_clock;
    std::optional<Match> probe;
};
/// Asks for the index of the quickest method. Tail: the group's members.
struct Choose {
    JobOutline job;
};
/// Answered when all ranks have come.
struct Finalize {};
struct Exit {
    int code;
    Address site;
};
/// Tail: what happened, a null, and why.
struct Fail {
    Address site;
    int exit_code;
};
struct Crash {
    Address site;
    int signal;
    bool overflows_stack;
};
/// To a notice that asks for something, which is its tail.
struct Answer {};

}  // namespace command

using Command =
    std::variant<command::Hello, command::Module, command::Init, command::Computed, command::Sample, command::Work,
                 command::Sleep, command::PollInVain, command::Phase, command::Enter, command::Leave, command::Send,
                 command::Settle, command::Multicast, command::Receive, command::ReceiveMulticast, command::Combine,
                 command::Cancel, command::Release, command::Found, command::Post, command::Lock,
                 command::CommunicatorCreated, command::CollectiveEntered, command::CollectiveCompleted,
                 command::Proceed, command::ReadClock, command::Await, command::Choose, command::Finalize,
                 command::Exit, command::Fail, command::Crash, command::Answer>;

namespace notice {

/// Answers Hello. Tail: the Node of each rank.
struct Welcome {
    int rank;
    Compute compute;
    double cycles_per_block;
    double speed;
    double clock_mhz;
    std::int64_t seed;
    std::size_t eager_limit;
    bool chooses_collectives;
    bool shares_core;
    bool is_observed;
    bool is_sampled;
    bool is_mesh;
    Coordinates sides;
    std::array<char, 32> rtl_hash;
};
/// Tail: part of a message that has arrived.
struct Write {
    Handle handle;
    std::size_t position;
};
/// Asks for part of a message that is about to leave.
struct Read {
    Handle handle;
    std::size_t position;
    std::size_t length;
};
/// Asks whom the rank waits for: "from 1". Tail: a Peer for each transfer that is with the combiner.
struct Describe {
    struct Peer {
        Handle handle;
        int rank;
    };
};
/// Tail: a packet that a rank has posted. The answer's tail is a frame of those that are posted in reply.
struct Serve {
    int source;
};
/// Asks for more of these replies, if the answer has been longer than `longest_tail / 2`.
struct MoreReplies {};
/// With a handle of 0, a reply has been served.
struct Done {
    Handle handle;
    Envelope message;
    bool is_cancelled;
};
struct Resume {
    Cycle now = 0;                  ///< Unknown after `Proceed`.
    std::optional<Envelope> found;  ///< By the probe.
    int free_polls = 0;             ///< So many may fail before the rank asks again.
    int choice = 0;
};

}  // namespace notice

using Notice = std::variant<notice::Welcome, notice::Write, notice::Read, notice::Describe, notice::Serve,
                            notice::MoreReplies, notice::Done, notice::Resume>;

}  // namespace ouro::mpi
