// Buffers the flits of one link, and each cycle offers one that can move to its output port and to the delivery tap.
//
// A flit that is both forwarded and delivered does both in one cycle. Nothing here is held for longer than a flit,
// so a packet that waits never blocks another VC.
module ouro_input_port #(
    parameter int Dimensions = 2,
    parameter int FlitBits   = 32,
    parameter int Depth      = 4,
    parameter int Port       = 0
) (
    input  logic                                            clk_i,
    input  logic                                            rst_i,
    input  ouro_pkg::place_t                                place_i,
    input  logic [ouro_pkg::NodeBits-1:0]                   label_i,
    input  logic [2*Dimensions*ouro_pkg::NeighbourBits-1:0] neighbours_i,
    // The link. Its credit is the output port's business.
    // verilator lint_off UNUSEDSIGNAL
    input  ouro_pkg::link_t                                 link_i,
    // verilator lint_on UNUSEDSIGNAL
    input  logic [FlitBits-1:0]                             link_data_i,
    output logic [ouro_pkg::LinkBits-1:0]                   credit_o,         // the link back, but for its flit
    // The state of every output channel, by {port, vc}.
    input  logic [2*Dimensions*ouro_pkg::Vcs-1:0]           has_credit_i,
    input  logic [2*Dimensions*ouro_pkg::Vcs-1:0]           held_i,
    // The offer to an output port, and the answer in the same cycle.
    output logic [4*Dimensions*Dimensions-1:0]              request_o,        // bit {output port, this port}
    output logic [ouro_pkg::OfferBits-1:0]                  offer_o,
    output logic [FlitBits-1:0]                             offer_data_o,
    input  logic                                            granted_i,
    // The delivery tap.
    input  logic [ouro_pkg::Vcs-1:0]                        tap_ready_i,      // for a flit in the next cycle
    output logic [ouro_pkg::LocalBits-1:0]                  tap_o,
    output logic [FlitBits-1:0]                             tap_data_o,
    // State, for `idle_o` and the probe.
    output logic [ouro_pkg::Vcs-1:0]                        occupied_o,
    output logic [ouro_pkg::Vcs*ouro_pkg::RouteBits-1:0]    front_routes_o,
    output logic [ouro_pkg::Vcs-1:0]                        holds_channel_o,  // the head has left, the tail not yet
    output logic [ouro_pkg::Vcs-1:0]                        can_move_o,
    output logic [ouro_pkg::Vcs-1:0]                        chosen_o,
    output logic                                            pop_o
);
  localparam int Ports = 2 * Dimensions;
  localparam int Vcs = ouro_pkg::Vcs;
  localparam int RouteBits = ouro_pkg::RouteBits;
  localparam int RequestBits = Ports * Ports;
  localparam int ChannelBits = $clog2(Ports * Vcs);

  logic starts;
  logic [1:0] chosen_vc;
  logic [RouteBits-1:0] arriving_route;
  ouro_route_stage #(
      .Dimensions(Dimensions),
      .Port      (Port)
  ) routing (
      .clk_i,
      .place_i,
      .label_i,
      .neighbours_i,
      .valid_i    (link_i.valid),
      .multicast_i(link_i.vc[1]),
      .lane_i     (link_i.vc[0]),
      .head_i     (link_i.head),
      .tail_i     (link_i.tail),
      .header_i   (link_data_i[31:0]),
      .routing_i  (link_data_i[31:0]),
      .starts_o   (starts),
      .route_o    (arriving_route)
  );

  ouro_vc_buffers #(
      .FlitBits(FlitBits),
      .Depth   (Depth)
  ) buffers (
      .clk_i,
      .rst_i,
      .push_i   (link_i.valid),
      .push_vc_i(link_i.vc),
      .starts_i (starts),
      .route_i  (arriving_route),
      .data_i   (link_data_i),
      .occupied_o,
      .front_routes_o,
      .read_i   (chosen_o),
      .read_vc_i(chosen_vc),
      .data_o   (offer_data_o),
      .pop_i    (pop_o)
  );

  logic [ChannelBits-1:0] channel;
  // verilator lint_off UNUSEDSIGNAL
  ouro_pkg::route_t front;  // its tail makes no difference
  // verilator lint_on UNUSEDSIGNAL
  always_comb begin
    front      = 'x;
    channel    = 'x;
    can_move_o = '0;
    if (occupied_o != '0) begin
      for (int vc = 0; vc < Vcs; vc++) begin
        if (occupied_o[vc]) begin
          front = front_routes_o[vc*RouteBits+:RouteBits];
          channel = ChannelBits'({front.port, vc[1], front.lane});
          can_move_o[vc] = (tap_ready_i[vc] || !front.deliver || front.routing)
              && (!front.forward || (has_credit_i[channel] && (holds_channel_o[vc] || !held_i[channel])));
        end
      end
    end
  end

  ouro_arbiter #(
      .Count(Vcs)
  ) arbiter (
      .clk_i,
      .rst_i,
      .request_i(can_move_o),
      .grant_o  (chosen_o),
      .winner_o (chosen_vc),
      .taken_i  (pop_o)
  );

  // Selecting by the one-hot grant, not by its index, takes a level of logic off the longest path.
  ouro_pkg::route_t candidate;
  ouro_pkg::offer_t offer;
  logic ends_here, taps;
  always_comb begin
    candidate = 'x;
    {request_o, offer, ends_here, taps} = '0;
    if (chosen_o != '0) begin
      for (int vc = 0; vc < Vcs; vc++) begin
        if (chosen_o[vc]) begin
          candidate = front_routes_o[vc*RouteBits+:RouteBits];
          request_o |= RequestBits'(candidate.forward) << Port << candidate.port * Ports;
          offer |= {vc[1], candidate.lane, !holds_channel_o[vc], candidate.tail};
          ends_here |= !candidate.forward;
          taps |= candidate.deliver && !candidate.routing;
        end
      end
    end
  end
  assign offer_o = offer;
  assign pop_o   = ends_here || granted_i;

  always_ff @(posedge clk_i) begin
    credit_o <= '0;
    tap_o    <= '0;
    if (pop_o) begin
      credit_o <= {1'b1, chosen_vc, 5'b0};
      holds_channel_o <= ends_here || offer.tail ? holds_channel_o & ~chosen_o : holds_channel_o | chosen_o;
      if (taps) tap_o <= {1'b1, chosen_vc, offer.tail};
    end
    tap_data_o <= offer_data_o;
    if (rst_i) begin
      credit_o        <= '0;
      tap_o           <= '0;
      holds_channel_o <= '0;
    end
  end

`ifdef FORMAL
  // Yosys joins each of these to the signal of that name in an instance.
  (* hierconn *) logic [5*Vcs-1:0] \buffers.counts ;
  (* hierconn *) logic [Vcs-1:0] \buffers.ends_open ;
  (* hierconn *) logic [1:0] \routing.dropped_q ;

  logic [5*Vcs-1:0] unpaid;
  logic [Vcs-1:0] in_packet;
  ouro_link_rules #(
      .FromOutside(1'b1)
  ) rules (
      .clk_i,
      .rst_i,
      .limit_i    (5'(Depth)),
      .forth_i    (link_i),
      .back_i     (credit_o),
      .unpaid_o   (unpaid),
      .in_packet_o(in_packet)
  );

  logic credits_add_up, packets_go_on;
  ouro_pkg::route_t route;
  always_comb begin
    {credits_add_up, packets_go_on} = '1;
    for (int vc = 0; vc < Vcs; vc++) begin
      credits_add_up &= unpaid[5*vc+:5] == \buffers.counts [5*vc+:5] + 5'(credit_o[7:5] == {1'b1, 2'(vc)});
      route = front_routes_o[vc*RouteBits+:RouteBits];
      packets_go_on &= route.forward || !holds_channel_o[vc];
      if (occupied_o[vc] ? \buffers.ends_open [vc] : holds_channel_o[vc]) begin
        packets_go_on &= in_packet[vc] && !(vc[1] && \routing.dropped_q [vc[0]]);
      end
    end
    credits_for_each_flit_that_left : assert (credits_add_up && credit_o[4:0] == '0);
    invariant_of_open_packets : assert (packets_go_on);
  end
`endif
endmodule
