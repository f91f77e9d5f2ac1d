#pragma once

#include <optional>

#include "topology/torus.hpp"
#include "tops/stream_node.hpp"

// The two halves of the router that a lone endpoint believes it has. docs/flit-format.md is what they hold it to.

namespace ouro::tb {

/// A segment as a packet of the network.
struct WirePacket {
    int source;
    bool multicast;
    std::uint32_t tag;        ///< A unicast's coordinates, or a worm's number.
    std::vector<int> tokens;  ///< As in an `ArrivedBeat`.

    /// A worm that goes on with a packet has this bit above its number.
    static constexpr std::uint32_t resumes = 1U << 17;

    [[nodiscard]] bool ends() const { return !tokens.empty() && tokens.back() == Token::end; }
    /// Its header and its payload. Each has a mask of the bits that count.
    [[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint32_t>> flits() const;
};

/// Takes what the endpoint injects, and compares it flit for flit with the segments of its script.
class InjectionPorts {
public:
    InjectionPorts(Rig& rig, const Torus& torus, StreamNode& node);

    void sample();
    void drive();
    [[nodiscard]] bool offers(bool worm) const;

    std::deque<WirePacket> looped_back;  ///< What the node sends to itself.
    std::vector<Pace> paces;             ///< By port.
    bool is_open = true;

private:
    struct DueFlit {
        std::uint64_t control;
        std::uint32_t data;
        std::uint32_t mask;
        std::size_t tokens = 0;  ///< That have arrived with it.
    };
    using Queue = std::deque<DueFlit>;

    void expect(const StreamScript::Segment& segment);
    static void append(Queue& queue, const WirePacket& packet, std::uint64_t control, std::size_t copies);
    Queue& queue_for(int port, std::uint64_t control, std::uint32_t header);

    Rig& rig_;
    const Torus& torus_;
    StreamNode& node_;
    Node here_;
    Signal controls_;
    Signal data_;
    Signal ready_;
    std::map<int, Queue> worms_;               ///< By port.
    std::map<std::uint32_t, Queue> unicasts_;  ///< By coordinates.
    std::vector<Queue*> current_;              ///< By port.
    Bits unfinished_;                          ///< The nodes of multicasts that were cut.
    std::uint32_t number_ = 0;
};

/// Delivers random packets on every VC of every tap, and checks what comes out of the endpoint, and when.
class Taps {
public:
    Taps(Rig& rig, const Torus& torus, int packets);

    void sample();
    void drive();
    /// Of a beat that has been taken. Returns how many of its tokens the node sent to itself.
    std::size_t compare(const ArrivedBeat& beat, std::deque<WirePacket>& looped_back);
    [[nodiscard]] bool is_done() const { return unsent_ == 0 && under_way_ == 0; }

private:
    struct Channel {
        WirePacket packet;
        std::deque<std::uint32_t> flits;  ///< Still to be delivered.
        std::size_t held = 0;             ///< Delivered, and not yet out.
    };
    struct WholePacket {
        WirePacket packet;
        int vc;
        std::uint64_t since;
    };
    struct Tap {
        std::vector<Channel> channels;
        std::deque<WholePacket> whole;
        Pace pace;
        std::uint64_t last_served = 0;
    };
    struct Source {
        bool is_sending = false;
        std::vector<std::uint32_t> open_numbers;  ///< Of its multicasts, as it sends them.
        std::optional<std::uint32_t> untagged;    ///< The one among them that arrives without a tag.
    };

    void start_packet(int port, Channel& channel);
    std::uint32_t random_tag(Source& source, bool ends);
    void check_turn();
    int id_of(const WirePacket& packet);
    [[nodiscard]] int source_in(int id) const { return id % (1 << source_bits_); }
    /// A source's packets all come by one tap, and the node's own after the last.
    [[nodiscard]] std::size_t way_of(int source) const { return source == here_ ? ports_ : source % ports_; }

    Rig& rig_;
    const Torus& torus_;
    int here_;
    std::size_t ports_;
    int vcs_;
    std::size_t max_beats_;
    int source_bits_;
    Signal controls_;
    Signal data_;
    Signal ready_;
    Signal shows_;
    Signal shown_id_;
    std::vector<Tap> taps_;  ///< And one for the node itself.
    std::vector<Source> sources_;
    std::deque<Bits> was_ready_;
    int unsent_;
    int under_way_ = 0;
    int short_percent_;
    bool has_turn_ = false;
    int silent_cycles_ = 0;
    int id_ = 0;
    std::size_t tokens_out_ = 0;  ///< Of the segment that is coming out.
};

}  // namespace ouro::tb
