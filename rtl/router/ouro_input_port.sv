// Buffers the flits of one link, and each cycle offers one that can move to its output port and to the delivery tap.
//
// Of those that can move, it offers the one whose packet came first. A flit that is both forwarded and delivered does
// both in one cycle. The read port and the tap are never held beyond a flit, so a packet that waits blocks no other VC.
module ouro_input_port
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter  int Dimensions = 2,
    parameter  int FlitBits   = 32,
    parameter  int Depth      = 8,
    parameter  int Vcs        = 6,
    parameter  int Port       = 0,
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  place_t                 place_i,
    input  node_t                  label_i,
    input  neighbour_t [Ports-1:0] neighbours_i,
    input  logic                   tick_i,
    // The link.
    input  flit_t                  flit_i,
    input  logic [FlitBits-1:0]    data_i,
    output credit_t                credit_o,
    // The offer to an output port, and the answer in the same cycle.
    input  output_t                outputs_i[Ports],
    output logic [Ports-1:0]       request_o,
    output offer_t                 offer_o,
    output logic [FlitBits-1:0]    offer_data_o,
    output age_t                   oldest_o,
    input  logic                   granted_i,
    // Heads that lack only a VC, and where they go.
    output logic [Vcs-1:0]         waiting_o,
    output hop_t [Vcs-1:0]         hops_o,
    // The delivery tap.
    input  logic [Vcs-1:0]         tap_ready_i,
    output tap_t                   tap_o,
    output logic [FlitBits-1:0]    tap_data_o,
    output logic                   holds_flits_o,
    input  logic                   probe_i,
    output probe_t [MaxVcs-1:0]    probe_o
);
  typedef logic [Vcs-1:0] set_t;
  typedef logic [$clog2(Ports)-1:0] port_index_t;

  set_t starts, occupied, multicast, deliver, forward, has_onward_vc, waits_for_tap, can_move, chosen, popped, tails;
  set_t tap_ready_q;
  vc_t [Vcs-1:0] onward_vcs;
  vc_t chosen_vc, onward_vc;
  age_t age;
  logic tail, ends_burst, ends_turn, pop;
  route_t route;
  tap_key_t key;
  // verilator lint_off UNUSEDSIGNAL
  routing_t arriving, leaving;  // the flits' data, if they are routing flits
  // verilator lint_on UNUSEDSIGNAL

  assign arriving      = routing_t'(data_i);
  assign leaving       = routing_t'(offer_data_o);
  assign starts        = set_t'(flit_i.head) << flit_i.vc;
  assign popped        = pop ? chosen : '0;
  assign holds_flits_o = occupied != '0;

  ouro_route_stage #(
      .Dimensions(Dimensions),
      .Port      (Port)
  ) routing (
      .place_i,
      .label_i,
      .neighbours_i,
      .flit_i,
      .header_i (header_t'(data_i)),
      .routing_i(arriving),
      .route_o  (route),
      .key_o    (key)
  );

  ouro_vc_buffers #(
      .FlitBits(FlitBits),
      .Depth   (Depth),
      .Vcs     (Vcs)
  ) buffers (
      .clk_i,
      .rst_i,
      .push_i      (flit_i),
      .data_i,
      .occupied_o  (occupied),
      .read_i      (chosen),
      .vc_o        (chosen_vc),
      .data_o      (offer_data_o),
      .tail_o      (tail),
      .ends_burst_o(ends_burst),
      .ends_turn_o (ends_turn),
      .pop_i       (pop),
      .probe_i,
      .tails_o     (tails)
  );

  ouro_vc_routes #(
      .Vcs(Vcs)
  ) routes (
      .clk_i,
      .rst_i,
      .arriving_i        (flit_i),
      .route_i           (route),
      .arriving_is_last_i(arriving.last),
      .pop_i             (pop),
      .leaving_i         (chosen),
      .leaves_on_i       (onward_vc),
      .leaving_is_last_i (leaving.last),
      .multicast_o       (multicast),
      .deliver_o         (deliver),
      .forward_o         (forward),
      .hops_o,
      .has_vc_o          (has_onward_vc),
      .onward_vcs_o      (onward_vcs)
  );

  ouro_ages #(
      .Vcs(Vcs)
  ) ages (
      .clk_i,
      .tick_i,
      .starts_i  (starts),
      .age_i     (flit_i.age),
      .renews_i  (ends_turn ? popped : '0),
      .occupied_i(occupied),
      .read_i    (chosen),
      .age_o     (age),
      .oldest_o
  );

  ouro_tap_order #(
      .Vcs(Vcs)
  ) tap_order (
      .clk_i,
      .rst_i,
      .starts_i (starts),
      .deliver_i(route.deliver),
      .key_i    (key),
      .ends_i   (tail ? popped : '0),
      .waits_o  (waits_for_tap)
  );

  // ---- Which flits can move.

  set_t unhindered;  // by the tap
  class_set_t [Ports-1:0] open_classes;
  logic [Ports-1:0][(1<<$bits(vc_t))-1:0] open_vcs;
  always_comb begin
    {can_move, waiting_o, unhindered} = '0;
    open_classes = 'x;
    open_vcs     = 'x;
    if (occupied != '0) begin
      unhindered = occupied & ~waits_for_tap & (tap_ready_q | ~deliver);
      waiting_o  = occupied & ~waits_for_tap & forward & ~has_onward_vc;
      for (int port = 0; port < Ports; port++) begin
        if (port != Port) open_vcs[port][Vcs-1:0] = outputs_i[port].bodies_barred[Port] ? '0 : set_t'(outputs_i[port].has_credit);
      end
      if (waiting_o != '0) begin
        for (int port = 0; port < Ports; port++) begin
          if (port != Port) begin
            open_classes[port] = outputs_i[port].heads_barred[Port] ? '0 : classes_with_vc(outputs_i[port].free, place_i.four_vcs);
          end
        end
      end
      can_move = unhindered & ~forward;
      for (int vc = 0; vc < Vcs; vc++) begin
        if (unhindered[vc] && forward[vc]) begin
          can_move[vc] = has_onward_vc[vc] ? open_vcs[port_index_t'(hops_o[vc].port)][onward_vcs[vc]]
                                           : open_classes[port_index_t'(hops_o[vc].port)][hops_o[vc].vc_class];
        end
      end
    end
  end

  logic [Vcs-1:0][Vcs-1:0] unused_order;
  ouro_order #(
      .Count(Vcs)
  ) arbiter (
      .clk_i,
      .rst_i,
      .to_back_i(starts | (ends_turn ? popped : '0)),
      .request_i(can_move),
      .first_o  (chosen),
      .ahead_o  (unused_order)
  );

  // ---- The offer.

  hop_t hop;
  vc_t held_vc;
  logic is_head;
  always_comb begin
    {request_o, hop, held_vc} = '0;
    {offer_o, is_head, onward_vc} = 'x;
    if (occupied != '0) begin
      for (int vc = 0; vc < Vcs; vc++) begin
        if (chosen[vc]) begin
          hop |= hops_o[vc];
          request_o |= Ports'(forward[vc]) << port_index_t'(hops_o[vc].port);
          held_vc |= onward_vcs[vc];
        end
      end
      is_head   = (chosen & ~has_onward_vc) != '0;
      // The output makes the same choice. Waiting to hear it would lengthen the longest path.
      onward_vc = held_vc;
      if (is_head) onward_vc = vc_for(outputs_i[port_index_t'(hop.port)].free, hop.vc_class, place_i.four_vcs);
      offer_o.in_burst = !tail && !ends_burst;
      offer_o.flit = '{
          valid: 1'b1,
          vc: held_vc,
          head: is_head,
          tail: tail,
          multicast: (chosen & multicast) != '0,
          vc_class: hop.vc_class,
          age: age
      };
    end
  end
  assign pop = (chosen & ~forward) != '0 || granted_i;

  credit_t credit_q;
  tap_t tap_q;
  logic [FlitBits-1:0] tap_data_q;
  assign credit_o   = credit_q;
  assign tap_o      = tap_q;
  assign tap_data_o = tap_data_q;

  always_ff @(posedge clk_i) begin
    credit_q <= '0;
    tap_q    <= '0;
    if (pop && !rst_i) begin
      credit_q <= '{valid: 1'b1, vc: chosen_vc};
      if ((chosen & deliver) != '0) tap_q <= '{valid: 1'b1, multicast: offer_o.flit.multicast, vc: chosen_vc, tail: tail};
    end
    tap_data_q  <= offer_data_o;
    tap_ready_q <= tap_ready_i;
  end

  ouro_probe #(
      .Ports (Ports),
      .Queues(Vcs)
  ) probe (
      .enable_i    (probe_i),
      .four_vcs_i  (place_i.four_vcs),
      .outputs_i,
      .occupied_i  (occupied),
      .unhindered_i(unhindered),
      .deliver_i   (deliver),
      .forward_i   (forward),
      .tails_i     (tails),
      .hops_i      (hops_o),
      .has_vc_i    (has_onward_vc),
      .onward_vcs_i(onward_vcs),
      .moves_i     (popped),
      .probe_o     (probe_o[Vcs-1:0])
  );
  if (Vcs < MaxVcs) begin : gen_absent_vcs
    assign probe_o[MaxVcs-1:Vcs] = '0;
  end

  no_route_turns_back :
  assert property (@(posedge clk_i) disable iff (rst_i) !request_o[Port]);
endmodule
