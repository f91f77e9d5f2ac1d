// Routes the flits that arrive on one link, in the cycle in which they are written to their buffer.
module ouro_route_stage #(
    parameter int Dimensions = 2,
    parameter int Port       = 0
) (
    input  logic                                            clk_i,
    input  ouro_pkg::place_t                                place_i,
    input  logic [ouro_pkg::NodeBits-1:0]                   label_i,
    input  logic [2*Dimensions*ouro_pkg::NeighbourBits-1:0] neighbours_i,
    input  logic                                            valid_i,
    input  logic                                            multicast_i,
    input  logic                                            lane_i,
    input  logic                                            head_i,
    input  logic                                            tail_i,
    // The flit, read as either kind. Routing needs only some of the fields.
    // verilator lint_off UNUSEDSIGNAL
    input  ouro_pkg::header_t                               header_i,
    input  ouro_pkg::routing_t                              routing_i,
    // verilator lint_on UNUSEDSIGNAL
    output logic                                            starts_o,      // else it goes where the flit before it went
    output logic [ouro_pkg::RouteBits-1:0]                  route_o
);
  localparam int PortBits = ouro_pkg::PortBits;

  // By lane. A head overwrites these before anything reads them, so they need no reset.
  logic [1:0] more_routing_q;  // the worm's next flit is a routing flit too
  logic [1:0] dropped_q;  // and it takes the place of one that is dropped here

  logic unicast_forward, unicast_lane;
  logic [PortBits-1:0] unicast_port;
  ouro_unicast_route #(
      .Dimensions(Dimensions)
  ) unicast (
      .valid_i      (head_i && !multicast_i),
      .place_i,
      .destination_i(header_i.destination),
      .injected_i   (1'b0),
      .from_port_i  (PortBits'(Port)),
      .from_lane_i  (lane_i),
      .forward_o    (unicast_forward),
      .port_o       (unicast_port),
      .lane_o       (unicast_lane)
  );

  logic worm_deliver, worm_forward, worm_lane;
  logic [PortBits-1:0] worm_port;
  ouro_multicast_route #(
      .Ports(2 * Dimensions),
      .From (Port)
  ) worm (
      .valid_i    (multicast_i),
      .label_i,
      .neighbours_i,
      .window_i   (routing_i.window),
      .mask_i     (routing_i.mask),
      .from_lane_i(lane_i),
      .deliver_o  (worm_deliver),
      .forward_o  (worm_forward),
      .port_o     (worm_port),
      .lane_o     (worm_lane)
  );

  assign starts_o = head_i || (multicast_i && dropped_q[lane_i]);
  // Only a destination drops a routing flit, so only a destination routes by one that is not the head.
  assign route_o = multicast_i
      ? {tail_i, head_i || more_routing_q[lane_i], worm_deliver || !head_i, worm_forward, worm_port, worm_lane}
      : {tail_i, 1'b0, !unicast_forward, unicast_forward, unicast_port, unicast_lane};

  always_ff @(posedge clk_i) begin
    if (valid_i && multicast_i) begin
      dropped_q[lane_i]      <= (head_i || dropped_q[lane_i]) && !routing_i.last && !worm_forward;
      more_routing_q[lane_i] <= (head_i || more_routing_q[lane_i]) && !routing_i.last;
    end
  end
endmodule
