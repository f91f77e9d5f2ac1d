// Gives each flit that arrives on a link its route, in the cycle in which it is written to its buffer.
module ouro_route_stage #(
    parameter int Dimensions = 2,
    parameter int Port       = 0
) (
    input  logic                                            clk_i,
    input  ouro_pkg::place_t                                place_i,
    input  logic [ouro_pkg::NodeBits-1:0]                   label_i,
    input  logic [2*Dimensions*ouro_pkg::NeighbourBits-1:0] neighbours_i,
    input  logic                                            valid_i,
    input  logic [1:0]                                      vc_i,
    input  logic                                            head_i,
    input  logic                                            tail_i,
    // Routing reads only some fields of a flit.
    // verilator lint_off UNUSEDSIGNAL
    input  ouro_pkg::header_t                               header_i,      // the flit, read as either kind
    input  ouro_pkg::routing_t                              routing_i,
    // verilator lint_on UNUSEDSIGNAL
    output logic [ouro_pkg::RouteBits-1:0]                  route_o
);
  localparam int PortBits = ouro_pkg::PortBits;

  logic [ouro_pkg::RouteBits-1:0] packet_route_q[ouro_pkg::Vcs];  // of the packet that is arriving on each VC
  logic [1:0] more_routing_q;  // by lane: the worm's next flit is a routing flit too
  logic [1:0] dropped_q;  // by lane: and it takes the place of one that was dropped

  logic multicast, lane, is_routing_flit, routes_unicast, routes_worm;
  assign {multicast, lane} = vc_i;
  assign is_routing_flit   = multicast && (head_i || more_routing_q[lane]);
  assign routes_unicast    = head_i && !multicast;
  assign routes_worm       = multicast && (head_i || dropped_q[lane]);

  logic unicast_forward, unicast_lane;
  logic [PortBits-1:0] unicast_port;
  ouro_unicast_route #(
      .Dimensions(Dimensions)
  ) unicast (
      .valid_i      (routes_unicast),
      .place_i,
      .destination_i(header_i.destination),
      .injected_i   (1'b0),
      .from_port_i  (PortBits'(Port)),
      .from_lane_i  (lane),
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
      .valid_i    (routes_worm),
      .label_i,
      .neighbours_i,
      .window_i   (routing_i.window),
      .mask_i     (routing_i.mask),
      .from_lane_i(lane),
      .deliver_o  (worm_deliver),
      .forward_o  (worm_forward),
      .port_o     (worm_port),
      .lane_o     (worm_lane)
  );

  ouro_pkg::route_t packet_route, flit_route;
  always_comb begin
    packet_route = '0;
    flit_route   = '0;
    if (valid_i) begin
      if (routes_unicast) packet_route = {1'b0, !unicast_forward, unicast_forward, unicast_port, unicast_lane};
      // Only a destination drops a routing flit, so only a destination routes by one that is not the head.
      else if (routes_worm) packet_route = {1'b0, worm_deliver || !head_i, worm_forward, worm_port, worm_lane};
      else packet_route = packet_route_q[vc_i];
      flit_route      = packet_route;
      flit_route.tail = tail_i;
      if (is_routing_flit) flit_route.deliver = 1'b0;
    end
  end
  assign route_o = flit_route;

  // A head overwrites all of this before anything reads it, so it needs no reset.
  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      packet_route_q[vc_i] <= packet_route;
      if (multicast) begin
        more_routing_q[lane] <= is_routing_flit && !routing_i.last;
        dropped_q[lane]      <= is_routing_flit && !routing_i.last && !packet_route.forward;
      end
    end
  end
endmodule
