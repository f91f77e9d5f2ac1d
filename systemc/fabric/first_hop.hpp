#pragma once

#include <memory>

#include "fabric/channel.hpp"
#include "fabric/fabric_options.hpp"

namespace ouro {

/// How a packet leaves a router.
struct Way {
    Port port;
    VcClass vc_class;
};

/// Asks the RTL's own unicast routing module where a packet leaves its source, and where it goes from there.
class FirstHop {
public:
    FirstHop(const Torus& torus, const FabricOptions& options);
    ~FirstHop();

    /// The two nodes differ.
    Way operator()(Node source, Node destination);
    /// At `node`, which is not its destination, for a packet that left the router before by `came`.
    Way onward(Node node, Way came, Node destination);

private:
    Way ask(Node node, Node destination);

    struct Model;
    std::unique_ptr<Model> model_;
};

}  // namespace ouro
