#pragma once

#include <memory>

#include "fabric/wires.hpp"

namespace ouro {

/// The RTL's registers on the links that arrive at each router.
class LinkRegisters {
public:
    LinkRegisters(const Torus& torus, int cycles);
    ~LinkRegisters();

    /// Takes what the routers have just sent out of `wires.links`, and leaves there what arrives in its place.
    /// A node stays awake while anything is on its way there.
    void step(Wires& wires);

private:
    struct Models;
    std::unique_ptr<Models> models_;
};

}  // namespace ouro
