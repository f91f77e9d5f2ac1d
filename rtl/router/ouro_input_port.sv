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
    parameter  int HopCycles  = 2,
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
    input  output_t [Ports-1:0]    outputs_i,
    output offer_t                 offer_o,
    input  logic                   granted_i,
    // The delivery tap.
    input  logic [Vcs-1:0]         tap_ready_i,
    output tap_t                   tap_o,
    output logic [FlitBits-1:0]    data_o,        // of the flit that left last, for tap and crossbar
    input  logic                   probe_i,
    output probe_t [MaxVcs-1:0]    probe_o
);
  typedef logic [Vcs-1:0] set_t;
  typedef logic [$clog2(Ports)-1:0] port_index_t;
  typedef logic [$clog2(Vcs)-1:0] vc_index_t;

  set_t occupied, passing, multicast, deliver, forward, has_onward_vc, tails;
  set_t tap_ready_q, waits_for_tap, unhindered, waiting, can_move, candidates, first, chosen;
  // verilator lint_off UNUSEDSIGNAL
  set_t holds_one;  // for the choice stage
  // verilator lint_on UNUSEDSIGNAL
  hop_t [Vcs-1:0] hops;
  vc_t [Vcs-1:0] onward_vcs;
  vc_t chosen_vc, onward_vc;
  age_t age, oldest;
  logic tail, ends_burst, ends_turn, pop;
  logic [FlitBits-1:0] front_data;
  route_t route;
  tap_key_t key;
  // verilator lint_off UNUSEDSIGNAL
  routing_t arriving, leaving;  // the flits' data, if they are routing flits
  // verilator lint_on UNUSEDSIGNAL
  assign arriving = routing_t'(data_i);
  assign leaving  = routing_t'(front_data);

  // A packet goes to the back of the order when its head arrives, and when it has had its turn.
  set_t starts, renews;
  credit_t credit_q;
  logic ended_turn_q;  // by the flit that the credit is for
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
      .holds_one_o (holds_one),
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
      .leaves_on_i       (onward_vc),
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
      .read_i    (vc_index_t'(chosen_vc)),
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

  ouro_readiness #(
      .Ports    (Ports),
      .Vcs      (Vcs),
      .HopCycles(HopCycles),
      .Port     (Port)
  ) readiness (
      .four_vcs_i,
      .outputs_i,
      .occupied_i      (occupied),
      .deliver_i       (deliver),
      .tap_ready_i     (tap_ready_q),
      .tap_ready_next_i(tap_ready_i),
      .waits_for_tap_i (waits_for_tap),
      .forward_i       (forward),
      .hops_i          (hops),
      .has_vc_i        (has_onward_vc),
      .onward_vcs_i    (onward_vcs),
      .unhindered_o    (unhindered),
      .waiting_o       (waiting),
      .can_move_o      (can_move)
  );

  logic [Vcs-1:0][Vcs-1:0] unused_order;
  ouro_order #(
      .Count(Vcs)
  ) arbiter (
      .clk_i,
      .rst_i,
      .to_back_i(starts | renews),
      .request_i(candidates),
      .first_o  (first),
      .ahead_o  (unused_order)
  );

  logic [Ports-1:0] request;
  logic ends_here;
  if (HopCycles == 2) begin : gen_at_once
    assign candidates = can_move;
    assign chosen     = first;
    // Selecting these two by the one-hot `chosen` takes a level of logic off the longest path.
    always_comb begin
      {request, ends_here} = '0;
      if (occupied != '0) begin
        for (int vc = 0; vc < Vcs; vc++) if (chosen[vc]) request |= Ports'(forward[vc]) << port_index_t'(hops[vc].port);
        ends_here = (chosen & ~forward) != '0;
      end
    end
  end else begin : gen_ahead
    ouro_choice_stage #(
        .Ports(Ports),
        .Vcs  (Vcs),
        .Port (Port)
    ) choice (
        .clk_i,
        .rst_i,
        .four_vcs_i,
        .outputs_i,
        .can_move_i   (can_move),
        .is_last_i    (holds_one | ~(forward | deliver)),
        .tap_is_busy_i(deliver & ~tap_ready_q),
        .forward_i    (forward),
        .hops_i       (hops),
        .has_vc_i     (has_onward_vc),
        .onward_vcs_i (onward_vcs),
        .candidates_o (candidates),
        .first_i      (first),
        .chosen_o     (chosen),
        .request_o    (request),
        .ends_here_o  (ends_here),
        .leaves_on_i  (onward_vc),
        .pop_i        (pop)
    );
  end

  // verilator lint_off UNUSEDSIGNAL
  hop_t hop, shown;
  // verilator lint_on UNUSEDSIGNAL
  vc_index_t index;
  logic shows;
  always_comb begin
    {offer_o, shows} = '0;
    {index, hop, shown, onward_vc} = 'x;
    if (occupied != '0) begin
      index = vc_index_t'(chosen_vc);
      hop   = hops[index];
      // The output makes the same choice for a head. Waiting to hear it would lengthen that path.
      for (int port = 0; port < Ports; port++) begin
        if (!has_onward_vc[index] && port != Port && port_index_t'(hop.port) == port_index_t'(port)) begin
          onward_vc = vc_for(vc_set_t'(outputs_i[port].free), hop.vc_class, four_vcs_i);
        end
      end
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
              valid: 1'b1,  // it holds a flit, whether or not that asks
              vc: onward_vcs[index],
              head: !has_onward_vc[index],
              tail: tail,
              multicast: multicast[index],
              vc_class: hop.vc_class,
              age: age
          },
          request: 8'(request)
      };
    end
    // These start the longest path, so there they do not wait to see that the port holds a flit.
    if (HopCycles > 2) {offer_o.oldest, offer_o.request} = {oldest, 8'(request)};
  end
  assign pop = ends_here || granted_i;

  tap_t tap_q;
  logic [FlitBits-1:0] data_q;
  assign credit_o = credit_q;
  assign tap_o    = tap_q;
  assign data_o   = data_q;

  always_ff @(posedge clk_i) begin
    {credit_q, ended_turn_q, tap_q} <= '0;
    if (pop && !rst_i) begin
      credit_q     <= '{valid: 1'b1, vc: chosen_vc};
      ended_turn_q <= ends_turn;
      if ((chosen & deliver) != '0) begin
        tap_q <= '{valid: 1'b1, multicast: offer_o.flit.multicast, vc: chosen_vc, tail: tail};
      end
    end
    data_q      <= front_data;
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
