#include "fabric/first_hop.hpp"

#include <vector>

#include "UnicastRoute.h"
#include "fabric/flit.hpp"
#include "fabric/straps.hpp"
#include "fabric/verilated_context.hpp"

namespace ouro {

struct FirstHop::Model {
    SerialContext context;
    UnicastRoute route{&context};
    std::vector<std::uint64_t> places;
};

FirstHop::FirstHop(const Torus& torus, const FabricOptions& options) : model_(std::make_unique<Model>()) {
    for (const Node node : torus.nodes()) model_->places.push_back(straps_of(torus, node, options).place);
    model_->route.valid_i = 1;
}

FirstHop::~FirstHop() = default;

Way FirstHop::operator()(Node source, Node destination) {
    model_->route.injected_i = 1;
    return ask(source, destination);
}

Way FirstHop::onward(Node node, Way came, Node destination) {
    model_->route.injected_i = 0;
    model_->route.from_port_i = static_cast<CData>(opposite(came.port));
    model_->route.from_class_i = static_cast<CData>(came.vc_class);
    return ask(node, destination);
}

Way FirstHop::ask(Node node, Node destination) {
    UnicastRoute& route = model_->route;
    route.place_i = model_->places[number(node)];
    route.destination_i = layout::place_coordinates.of(model_->places[number(destination)]);
    route.eval();
    return {static_cast<Port>(route.port_o), static_cast<VcClass>(route.class_o)};
}

}  // namespace ouro
