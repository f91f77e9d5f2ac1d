// The router's two routing modules, for any input port of a router of any number of dimensions, and the VCs of a class.
module ouro_routes
  import ouro_pkg::*;
  import ouro_router_pkg::*;
(
    input  logic       [1:0]          dimensions_i,
    input  place_t                    place_i,
    input  node_t                     label_i,
    input  neighbour_t [MaxPorts-1:0] neighbours_i,
    input  logic                      multicast_i,
    input  logic                      injected_i,
    input  port_t                     from_port_i,
    input  class_e                    from_class_i,
    input  header_t                   header_i,
    input  routing_t                  routing_i,
    output logic                      forward_o,
    output port_t                     port_o,
    output class_e                    class_o,
    // Of `from_class_i`.
    input  logic                      four_vcs_i,
    output vc_set_t                   vcs_o,
    output vc_t                       escape_o
);
  assign vcs_o    = vcs_of(from_class_i, four_vcs_i);
  assign escape_o = escape_of(from_class_i, four_vcs_i);

  route_t unicast_routes[MaxDimensions+1], worm_routes[MaxDimensions+1][1<<$bits(port_t)], route;
  assign route     = multicast_i ? worm_routes[dimensions_i][from_port_i] : unicast_routes[dimensions_i];
  assign forward_o = route.forward;
  assign port_o    = route.hop.port;
  assign class_o   = route.hop.vc_class;

  for (genvar dimensions = 1; dimensions <= MaxDimensions; dimensions++) begin : gen_router
    ouro_unicast_route #(
        .Dimensions(dimensions)
    ) unicast (
        .valid_i      (!multicast_i && dimensions_i == dimensions),
        .place_i,
        .destination_i(header_i.destination),
        .injected_i,
        .from_port_i,
        .from_class_i,
        .forward_o    (unicast_routes[dimensions].forward),
        .port_o       (unicast_routes[dimensions].hop.port),
        .class_o      (unicast_routes[dimensions].hop.vc_class)
    );

    for (genvar port = 0; port < 2 * dimensions; port++) begin : gen_port
      ouro_multicast_route #(
          .Ports(2 * dimensions),
          .From (port)
      ) worm (
          .valid_i     (multicast_i && dimensions_i == dimensions && from_port_i == port),
          .label_i,
          .neighbours_i(neighbours_i[2*dimensions-1:0]),
          .routing_i,
          .from_class_i,
          .deliver_o   (worm_routes[dimensions][port].deliver),
          .forward_o   (worm_routes[dimensions][port].forward),
          .port_o      (worm_routes[dimensions][port].hop.port),
          .class_o     (worm_routes[dimensions][port].hop.vc_class)
      );
    end
  end
endmodule
