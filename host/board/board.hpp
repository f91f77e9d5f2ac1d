#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "board/frame.hpp"
#include "board/serial_line.hpp"
#include "fabric/fabric_options.hpp"
#include "support/cycle.hpp"
#include "topology/torus.hpp"

namespace ouro {

/// Messages that a node of a board can send, and deliveries that it can log.
inline constexpr int board_rows = 512;
/// A board's counter stops there.
inline constexpr Cycle last_board_cycle = 0xffff'ffff;

/// What the bitstream was built with.
struct BoardIdentity {
    Torus torus;
    int flit_bytes;
    int vc_depth;
    int max_beats;
    int vcs;
    Routing routing;
    int hop_cycles;
};

struct BoardMessage {
    Cycle cycle;
    std::vector<Node> destinations;  ///< More than one makes a multicast.
    std::size_t bytes;
};

struct BoardDelivery {
    Cycle cycle;
    Node source;
    std::size_t bytes;
    bool multicast;
    int tag;       ///< Its first byte, which counts its source's messages; 0 if it has none.
    bool corrupt;  ///< The node's checker found a wrong byte.

    friend bool operator==(const BoardDelivery&, const BoardDelivery&) = default;
};

struct NodeStatus {
    Cycle cycle;
    int messages;
    int sent;
    int deliveries;
    bool log_overflowed;
    bool dropped;
};

/// The host's end of the protocol. A board that is silent or garbled makes a call throw RunFailure within seconds.
class Board {
public:
    /// Stops and clears the board, whatever the last host left it doing.
    explicit Board(const std::filesystem::path& device, std::chrono::seconds patience = SerialLine::patience);

    [[nodiscard]] const BoardIdentity& identity() const { return identity_; }

    /// These two come before the start.
    void load(Node node, const std::vector<BoardMessage>& messages);
    void generate(int messages_per_node, std::uint32_t seed);

    void start();
    NodeStatus status(Node node);
    std::vector<BoardDelivery> deliveries(Node node);

private:
    BoardIdentity greet();
    std::optional<Frame> next_frame(SerialLine::Clock::time_point deadline);
    std::vector<std::uint64_t> ask(const Frame& request, int replies = 1);

    SerialLine line_;
    std::chrono::seconds patience_;
    std::vector<std::uint8_t> partial_frame_;
    bool saw_corruption_ = false;
    BoardIdentity identity_;
};

}  // namespace ouro
