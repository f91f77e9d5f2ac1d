#pragma once

#include "tops/handshake.hpp"
#include "tops/stream_script.hpp"

namespace ouro::tb {

/// A beat at an output of ouro_torus.
struct ArrivedBeat {
    int id;
    bool multicast;
    std::vector<int> tokens;  ///< Its bytes, and `Token::end` after a packet's last.
};

/// Plays a script into one node of ouro_torus, and checks the form of the beats that come out there.
class StreamNode : public Agent {
public:
    using Receive = std::function<void(int node, const ArrivedBeat&)>;

    StreamNode(Rig& rig, int node, StreamScript its_script, Receive receive);

    void sample() override;
    void drive() override;
    [[nodiscard]] bool is_done() const { return next_beat_ == script.beats.size() && script.waits.empty(); }

    StreamScript script;
    Driver source;
    Monitor sink;
    std::size_t tokens_arrived = 0;  ///< Of its script, at any node.
    bool is_in_whole_packet = false;
    bool is_listening = true;

private:
    [[nodiscard]] bool is_over(const StreamScript::Wait& wait) const;

    Rig& rig_;
    int node_;
    Receive receive_;
    Signal dropped_;
    std::size_t next_beat_ = 0;
    std::array<int, 3> flagged_{};
};

}  // namespace ouro::tb
