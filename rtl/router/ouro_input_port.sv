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
    // verilator lint_off UNUSEDSIGNAL
    input  ouro_pkg::link_t                                 link_i,        // its credit is the output port's business
    // verilator lint_on UNUSEDSIGNAL
    input  logic [FlitBits-1:0]                             link_data_i,
    output logic                                            credit_o,
    output logic [1:0]                                      credit_vc_o,
    // The state of every output channel, by {port, vc}.
    input  logic [2*Dimensions*ouro_pkg::Vcs-1:0]           has_credit_i,
    input  logic [2*Dimensions*ouro_pkg::Vcs-1:0]           held_i,
    // The offer to an output port, and its answer in the same cycle.
    output logic [ouro_pkg::LocalBits-1:0]                  offer_o,
    output logic [ouro_pkg::PortBits-1:0]                   offer_port_o,
    output logic [FlitBits-1:0]                             offer_data_o,
    input  logic                                            granted_i,
    input  logic [ouro_pkg::Vcs-1:0]                        tap_ready_i,
    output logic [ouro_pkg::LocalBits-1:0]                  tap_o,
    output logic [FlitBits-1:0]                             tap_data_o,
    output logic                                            idle_o,
    // For the probe.
    output logic [ouro_pkg::Vcs-1:0]                        occupied_o,
    output logic [ouro_pkg::Vcs*ouro_pkg::RouteBits-1:0]    front_routes_o,
    output logic [ouro_pkg::Vcs-1:0]                        holds_channel_o,
    output logic [ouro_pkg::Vcs-1:0]                        can_move_o,
    output logic                                            pop_o,
    output logic [1:0]                                      pop_vc_o
);
  localparam int Vcs = ouro_pkg::Vcs;
  localparam int RouteBits = ouro_pkg::RouteBits;
  localparam int ChannelBits = $clog2(2 * Dimensions * Vcs);

  logic [RouteBits-1:0] arriving_route;
  ouro_route_stage #(
      .Dimensions(Dimensions),
      .Port      (Port)
  ) routing (
      .clk_i,
      .place_i,
      .label_i,
      .neighbours_i,
      .valid_i  (link_i.valid),
      .vc_i     (link_i.vc),
      .head_i   (link_i.head),
      .tail_i   (link_i.tail),
      .header_i (link_data_i[31:0]),
      .routing_i(link_data_i[31:0]),
      .route_o  (arriving_route)
  );

  logic [Vcs-1:0] occupied;
  logic [Vcs*RouteBits-1:0] front_routes;
  logic [1:0] chosen_vc;
  logic pop;
  ouro_vc_buffers #(
      .FlitBits(FlitBits),
      .Depth   (Depth)
  ) buffers (
      .clk_i,
      .rst_i,
      .push_i        (link_i.valid),
      .push_vc_i     (link_i.vc),
      .route_i       (arriving_route),
      .data_i        (link_data_i),
      .occupied_o    (occupied),
      .front_routes_o(front_routes),
      .read_vc_i     (chosen_vc),
      .data_o        (offer_data_o),
      .pop_i         (pop)
  );

  logic [Vcs-1:0] holds_channel_q;  // the VC's packet has sent its head onward, and not yet its tail
  logic [Vcs-1:0] tap_ready_q;
  logic [Vcs-1:0] can_move;
  logic [ChannelBits-1:0] channel;
  ouro_pkg::route_t front;

  always_comb begin
    {can_move, channel, front} = '0;
    if (occupied != '0) begin
      for (int vc = 0; vc < Vcs; vc++) begin
        if (occupied[vc]) begin
          front = front_routes[vc*RouteBits+:RouteBits];
          channel = ChannelBits'({front.port, vc[1], front.lane});
          can_move[vc] = (!front.deliver || tap_ready_q[vc])
                         && (!front.forward || (has_credit_i[channel] && (holds_channel_q[vc] || !held_i[channel])));
        end
      end
    end
  end

  ouro_arbiter #(
      .Count(Vcs)
  ) arbiter (
      .clk_i,
      .rst_i,
      .request_i(can_move),
      .winner_o (chosen_vc),
      .taken_i  (pop)
  );

  ouro_pkg::route_t chosen;
  always_comb begin
    chosen  = '0;
    offer_o = '0;
    if (can_move != '0) begin
      chosen  = front_routes[chosen_vc*RouteBits+:RouteBits];
      offer_o = {chosen.forward, chosen_vc[1], chosen.lane, chosen.tail};
    end
  end
  assign offer_port_o = chosen.port;
  assign pop = can_move != '0 && (!chosen.forward || granted_i);

  always_ff @(posedge clk_i) begin
    tap_ready_q <= tap_ready_i;
    {credit_o, credit_vc_o, tap_o} <= '0;
    if (rst_i) holds_channel_q <= '0;
    else if (pop) begin
      {credit_o, credit_vc_o} <= {1'b1, chosen_vc};
      holds_channel_q[chosen_vc] <= chosen.forward && !chosen.tail;
      if (chosen.deliver) tap_o <= {1'b1, chosen_vc, chosen.tail};
    end
    tap_data_o <= offer_data_o;
  end

  assign idle_o = occupied == '0 && !credit_o;

  assign occupied_o      = occupied;
  assign front_routes_o  = front_routes;
  assign holds_channel_o = holds_channel_q;
  assign can_move_o      = can_move;
  assign pop_o           = pop;
  assign pop_vc_o        = chosen_vc;
endmodule
