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
    input  logic                   four_vcs_i,
    input  logic                   tick_i,
    input  logic                   scans_i,
    input  vc_t                    scanned_vc_i,
    // The link.
    input  flit_t                  flit_i,
    input  logic [FlitBits-1:0]    data_i,
    output credit_t                credit_o,
    // The offer to an output port, and the answer in the same cycle.
    input  output_t [Ports-1:0] outputs_i,
    output offer_t                 offer_o,
    input  answer_t                answer_i,
    // The delivery tap.
    input  logic [Vcs-1:0]         tap_ready_i,
    output tap_t                   tap_o,
    output logic [FlitBits-1:0]    data_o,          // of the flit that left in the last cycle, for tap and crossbar
    output logic [Vcs-1:0]         occupied_o,
    input  logic                   probe_i,
    output probe_t [MaxVcs-1:0]    probe_o
);
  typedef logic [Vcs-1:0] set_t;
  typedef logic [$clog2(Ports)-1:0] port_index_t;
  typedef logic [$clog2(Vcs)-1:0] vc_index_t;

  set_t starts, renews, occupied, passing, multicast, deliver, forward, has_onward_vc, waits_for_tap, can_move, chosen, tails;
  set_t waiting, tap_ready_q;
  hop_t [Vcs-1:0] hops;
  vc_t [Vcs-1:0] onward_vcs;
  vc_t chosen_vc;
  age_t age, oldest;
  logic tail, ends_burst, ends_turn, pop;
  logic [FlitBits-1:0] front_data;
  route_t route;
  tap_key_t key;
  // verilator lint_off UNUSEDSIGNAL
  routing_t arriving, leaving;  // the flits' data, if they are routing flits
  // verilator lint_on UNUSEDSIGNAL

  assign arriving      = routing_t'(data_i);
  assign leaving       = routing_t'(front_data);
  assign occupied_o    = occupied;

  credit_t credit_q;
  logic ended_turn_q;  // the flit that it is for
  always_comb begin
    starts = '0;
    if (flit_i.head) starts = set_t'(1) << flit_i.vc;
  end
  always_comb begin
    renews = '0;
    if (ended_turn_q) renews = set_t'(1) << credit_q.vc;
  end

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
      .passing_o   (passing),
      .read_i      (chosen),
      .vc_o        (chosen_vc),
      .data_o      (front_data),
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
      .leaves_on_i       (answer_i.vc),
      .leaving_is_last_i (leaving.last),
      .multicast_o       (multicast),
      .deliver_o         (deliver),
      .forward_o         (forward),
      .hops_o            (hops),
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
      .renews_i  (renews),
      .occupied_i(occupied),
      .read_i    (chosen_vc),
      .age_o     (age),
      .oldest_o  (oldest)
  );

  ouro_tap_order #(
      .Vcs(Vcs)
  ) tap_order (
      .clk_i,
      .rst_i,
      .starts_i     (flit_i.head),
      .starting_vc_i(flit_i.vc),
      .deliver_i    (route.deliver),
      .key_i        (key),
      .passing_i    (passing),
      .tap_i        (tap_o),
      .waits_o      (waits_for_tap)
  );

  // ---- Which flits can move.

  set_t unhindered;  // by the tap
  class_set_t [Ports-1:0] open_classes;
  always_comb begin
    {can_move, waiting, unhindered} = '0;
    open_classes = 'x;
    if (occupied != '0) begin
      unhindered = occupied & ~waits_for_tap & (tap_ready_q | ~deliver);
      waiting    = occupied & ~waits_for_tap & forward & ~has_onward_vc;
      if (waiting != '0) begin
        for (int port = 0; port < Ports; port++) begin
          open_classes[port] = classes_with_vc(vc_set_t'(outputs_i[port].free), four_vcs_i);
          if (outputs_i[port].heads_barred[Port]) open_classes[port] = '0;
        end
      end
      can_move = unhindered & ~forward;
      for (int vc = 0; vc < Vcs; vc++) begin
        if (unhindered[vc] && forward[vc]) begin
          can_move[vc] = 1'bx;
          for (int port = 0; port < Ports; port++) begin
            if (port != Port && port_index_t'(hops[vc].port) == port_index_t'(port)) begin
              can_move[vc] = has_onward_vc[vc] ? credit_of(outputs_i[port], onward_vcs[vc]) : open_classes[port][hops[vc].vc_class];
            end
          end
        end
      end
    end
  end

  function automatic logic credit_of(input output_t out, input vc_t vc);
    return !out.bodies_barred[Port] && (vc[2] && Vcs > 4 ? out.has_credit[{2'b10, vc[0]}] : out.has_credit[{1'b0, vc[1:0]}]);
  endfunction

  logic [Vcs-1:0][Vcs-1:0] unused_order;
  ouro_order #(
      .Count(Vcs)
  ) arbiter (
      .clk_i,
      .rst_i,
      .to_back_i(starts | renews),
      .request_i(can_move),
      .first_o  (chosen),
      .ahead_o  (unused_order)
  );

  // ---- The offer.

  hop_t hop, shown;
  logic [Ports-1:0] request;
  vc_t held_vc;
  logic is_head, ends_here, shows;
  always_comb begin
    {offer_o, request, hop, held_vc, ends_here} = '0;
    {is_head, shows, shown} = 'x;
    if (occupied != '0) begin
      for (int vc = 0; vc < Vcs; vc++) if (chosen[vc]) request |= Ports'(forward[vc]) << port_index_t'(hops[vc].port);
      hop       = hops[vc_index_t'(chosen_vc)];
      held_vc   = onward_vcs[vc_index_t'(chosen_vc)];
      ends_here = (chosen & ~forward) != '0;
      is_head   = !has_onward_vc[vc_index_t'(chosen_vc)];
      shows     = 1'b0;
      if (scans_i) begin
        shows = (waiting & set_t'(1) << scanned_vc_i) != '0;
        shown = hops[vc_index_t'(scanned_vc_i)];
      end
      offer_o = '{
          spare: '0,
          shows: shows,
          shown: shown,
          oldest: oldest,
          in_burst: !tail && !ends_burst,
          flit: '{
              valid: 1'b1,
              vc: held_vc,
              head: is_head,
              tail: tail,
              multicast: multicast[vc_index_t'(chosen_vc)],
              vc_class: hop.vc_class,
              age: age
          },
          request: 8'(request)
      };
    end
  end
  assign pop = ends_here || answer_i.granted;

  tap_t tap_q;
  logic [FlitBits-1:0] data_q;
  assign credit_o   = credit_q;
  assign tap_o      = tap_q;
  assign data_o     = data_q;

  always_ff @(posedge clk_i) begin
    credit_q <= '0;
    tap_q    <= '0;
    ended_turn_q <= 1'b0;
    if (pop && !rst_i) begin
      credit_q <= '{valid: 1'b1, vc: chosen_vc};
      ended_turn_q <= ends_turn;
      if ((chosen & deliver) != '0) tap_q <= '{valid: 1'b1, multicast: offer_o.flit.multicast, vc: chosen_vc, tail: tail};
    end
    data_q  <= front_data;
    tap_ready_q <= tap_ready_i;
  end

  ouro_probe #(
      .Ports (Ports),
      .Queues(Vcs)
  ) probe (
      .clk_i,
      .enable_i    (probe_i),
      .four_vcs_i,
      .outputs_i,
      .occupied_i  (occupied),
      .unhindered_i(unhindered),
      .deliver_i   (deliver),
      .forward_i   (forward),
      .tails_i     (tails),
      .hops_i      (hops),
      .has_vc_i    (has_onward_vc),
      .onward_vcs_i(onward_vcs),
      .pop_i       (pop),
      .chosen_i    (chosen),
      .probe_o     (probe_o[Vcs-1:0])
  );
  if (Vcs < MaxVcs) begin : gen_absent_vcs
    assign probe_o[MaxVcs-1:Vcs] = '0;
  end

  no_route_turns_back :
  assert property (@(posedge clk_i) disable iff (rst_i) !offer_o.request[Port]);
endmodule
