// Routes the flit that is on a link, in the cycle in which it is written to its buffer. It holds no state, so the
// answer means something only for a unicast's head and for a routing flit.
module ouro_route_stage
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Dimensions = 2,
    parameter int Port       = 0
) (
    input  place_t                        place_i,
    input  node_t                         label_i,
    input  neighbour_t [2*Dimensions-1:0] neighbours_i,
    // The flit, with its data read as either kind. Routing needs only some of the fields.
    // verilator lint_off UNUSEDSIGNAL
    input  flit_t                         flit_i,
    input  header_t                       header_i,
    // verilator lint_on UNUSEDSIGNAL
    input  routing_t                      routing_i,
    output route_t                        route_o,
    output tap_key_t                      key_o
);
  logic unicast_forward;
  port_t unicast_port;
  class_e unicast_class;
  ouro_unicast_route #(
      .Dimensions(Dimensions)
  ) unicast (
      .valid_i      (flit_i.head && !flit_i.multicast),
      .place_i,
      .destination_i(header_i.destination),
      .injected_i   (1'b0),
      .from_port_i  (port_t'(Port)),
      .from_class_i (flit_i.vc_class),
      .forward_o    (unicast_forward),
      .port_o       (unicast_port),
      .class_o      (unicast_class)
  );

  logic worm_deliver, worm_forward;
  port_t worm_port;
  class_e worm_class;
  ouro_multicast_route #(
      .Ports(2 * Dimensions),
      .From (Port)
  ) worm (
      .valid_i     (flit_i.multicast),
      .label_i,
      .neighbours_i,
      .routing_i,
      .from_class_i(flit_i.vc_class),
      .deliver_o   (worm_deliver),
      .forward_o   (worm_forward),
      .port_o      (worm_port),
      .class_o     (worm_class)
  );

  always_comb begin
    {route_o, key_o} = 'x;
    if (flit_i.multicast) begin
      route_o = '{deliver: worm_deliver, forward: worm_forward, hop: {worm_port, worm_class}};
      key_o   = '{multicast: 1'b1, past_wrap: flit_i.vc_class != P, flow: routing_i.flow};
    end else if (flit_i.head) begin
      route_o = '{deliver: !unicast_forward, forward: unicast_forward, hop: {unicast_port, unicast_class}};
      key_o   = '{multicast: 1'b0, past_wrap: flit_i.vc_class != P, flow: flow_of(header_i.source)};
    end
  end
endmodule
