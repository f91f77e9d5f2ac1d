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

FirstHop::FirstHop(const Torus& torus) : model_(std::make_unique<Model>()) {
    for (const Node node : torus.nodes()) model_->places.push_back(straps_of(torus, node).place);
    model_->route.valid_i = 1;
    model_->route.injected_i = 1;
}

FirstHop::~FirstHop() = default;

Channel FirstHop::operator()(Node source, Node destination) {
    UnicastRoute& route = model_->route;
    route.place_i = model_->places[number(source)];
    route.destination_i = layout::place_coordinates.of(model_->places[number(destination)]);
    route.eval();
    return {source, static_cast<Port>(route.port_o), route.lane_o != 0 ? Vc::u1 : Vc::u0};
}

}  // namespace ouro
