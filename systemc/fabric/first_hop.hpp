#pragma once

#include <memory>

#include "fabric/channel.hpp"

namespace ouro {

/// Asks the RTL's own unicast routing module where a packet leaves its source.
class FirstHop {
public:
    explicit FirstHop(const Torus& torus);
    ~FirstHop();

    /// The two nodes differ.
    Channel operator()(Node source, Node destination);

private:
    struct Model;
    std::unique_ptr<Model> model_;
};

}  // namespace ouro
