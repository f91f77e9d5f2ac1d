#pragma once

#include <map>

#include "fabric/waveform.hpp"

namespace ouro {

/// Rows in a waveform that show the followed message's flits alone.
class FlitMarks {
public:
    enum class Side { link, tap };

    /// The waveform outlives this.
    FlitMarks(Waveform& waveform, const std::vector<Node>& nodes);

    /// For the next cycle. Does nothing at a node that is not in the waveform.
    void mark(Node node, Port port, Side side, bool head, bool tail);

    /// The name of that row's signal.
    static std::string signal_of(Node node, Port port, Side side);

private:
    class Router;
    std::map<Node, Router*> routers_;
};

}  // namespace ouro
