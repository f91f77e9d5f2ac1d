// The router's two routing modules, for any input port of a router of any number of dimensions.
module ouro_routes (
    input  logic               [1:0]                          dimensions_i,
    input  ouro_pkg::place_t                                  place_i,
    input  logic               [ouro_pkg::NodeBits-1:0]       label_i,
    input  logic               [6*ouro_pkg::NeighbourBits-1:0] neighbours_i,
    input  logic                                              multicast_i,
    input  logic                                              injected_i,
    input  logic               [ouro_pkg::PortBits-1:0]       from_port_i,
    input  logic                                              from_lane_i,
    input  ouro_pkg::header_t                                 header_i,
    input  ouro_pkg::routing_t                                routing_i,
    output logic                                              forward_o,
    output logic               [ouro_pkg::PortBits-1:0]       port_o,
    output logic                                              lane_o
);
  typedef struct packed {
    logic                          forward;
    logic [ouro_pkg::PortBits-1:0] port;
    logic                          lane;
  } hop_t;

  hop_t unicast_hops[4], worm_hops[4][8];
  assign {forward_o, port_o, lane_o} = multicast_i ? worm_hops[dimensions_i][from_port_i] : unicast_hops[dimensions_i];

  for (genvar dimensions = 1; dimensions <= 3; dimensions++) begin : gen_router
    ouro_unicast_route #(
        .Dimensions(dimensions)
    ) unicast (
        .valid_i      (!multicast_i && dimensions_i == dimensions),
        .place_i,
        .destination_i(header_i.destination),
        .injected_i,
        .from_port_i,
        .from_lane_i,
        .forward_o    (unicast_hops[dimensions].forward),
        .port_o       (unicast_hops[dimensions].port),
        .lane_o       (unicast_hops[dimensions].lane)
    );

    for (genvar port = 0; port < 2 * dimensions; port++) begin : gen_port
      ouro_multicast_route #(
          .Ports(2 * dimensions),
          .From (port)
      ) worm (
          .valid_i     (multicast_i && dimensions_i == dimensions && from_port_i == port),
          .label_i,
          .neighbours_i(neighbours_i[2*dimensions*ouro_pkg::NeighbourBits-1:0]),
          .window_i    (routing_i.window),
          .mask_i      (routing_i.mask),
          .from_lane_i,
          .deliver_o   (),
          .forward_o   (worm_hops[dimensions][port].forward),
          .port_o      (worm_hops[dimensions][port].port),
          .lane_o      (worm_hops[dimensions][port].lane)
      );
    end
  end
endmodule
