// The third stage of a hop: an input chooses a VC in one cycle, and offers its front flit in the next.
//
// By then the flit may no longer be able to move, so what it needs is kept in a register and looked at again. A choice
// stands while it only loses arbitration. One that fails is not made again before the others that could move have had
// their chance, or two such could take turns for ever.
module ouro_choice_stage
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Ports = 4,
    parameter int Vcs   = 6,
    parameter int Port  = 0
) (
    input  logic                clk_i,
    input  logic                rst_i,
    input  logic                four_vcs_i,
    // verilator lint_off UNUSEDSIGNAL
    input  output_t [Ports-1:0] outputs_i,
    // verilator lint_on UNUSEDSIGNAL
    // By VC.
    input  logic [Vcs-1:0]      can_move_i,
    input  logic [Vcs-1:0]      is_last_i,      // no flit is behind the front one, or none that goes the same way
    input  logic [Vcs-1:0]      tap_is_busy_i,  // for a flit that is delivered here
    input  logic [Vcs-1:0]      forward_i,
    input  hop_t [Vcs-1:0]      hops_i,
    input  logic [Vcs-1:0]      has_vc_i,
    input  vc_t [Vcs-1:0]       onward_vcs_i,
    // The input's order.
    output logic [Vcs-1:0]      candidates_o,
    input  logic [Vcs-1:0]      first_i,
    // The offer.
    output logic [Vcs-1:0]      chosen_o,
    output logic [Ports-1:0]    request_o,
    output logic                ends_here_o,
    input  vc_t                 leaves_on_i,    // if it is a head
    input  logic                pop_i
);
  typedef logic [Vcs-1:0] set_t;
  typedef struct packed {
    logic             ends_here;
    logic [Ports-1:0] port;
    class_set_t       vc_class;  // of a head
    set_t             any_free;
    set_t             credit;    // for the flits behind it
  } need_t;

  // verilator lint_off UNUSEDSIGNAL
  function automatic need_t need_of(input logic forward, input hop_t hop, input logic has_vc, input vc_t vc);
    need_t need = '{ends_here: !forward, default: '0};
    if (forward) need.port = (Ports'(1) << $clog2(Ports)'(hop.port)) & ~(Ports'(1) << Port);
    if (forward && has_vc) need.credit = set_t'(1) << $clog2(Vcs)'(vc);
    if (forward && !has_vc) begin
      need.vc_class = class_set_t'(1) << hop.vc_class;
      need.any_free = set_t'(vcs_of(hop.vc_class, four_vcs_i));
    end
    return need;
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  set_t chosen_q;
  set_t unfailed_q;  // could move whenever a choice failed, since a flit last left
  need_t need_q;
  logic asks;
  assign chosen_o     = chosen_q;
  assign candidates_o = can_move_i & unfailed_q & ~(chosen_q & (is_last_i | tap_is_busy_i));
  assign asks         = ends_here_o || request_o != '0;

  always_comb begin
    {request_o, ends_here_o} = '0;
    if ((chosen_q & tap_is_busy_i) == '0) begin
      ends_here_o = need_q.ends_here;
      for (int port = 0; port < Ports; port++) begin
        request_o[port] = need_q.port[port] && ((need_q.credit & set_t'(outputs_i[port].has_credit)) != '0
            || ((need_q.any_free & set_t'(outputs_i[port].free)) != '0 && !outputs_i[port].heads_barred[Port]
                && (need_q.vc_class & outputs_i[port].classes_barred) == '0));
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (pop_i || (!asks && candidates_o != '0)) begin : choose
      need_t need, next;
      need = '0;
      for (int vc = 0; vc < Vcs; vc++) begin
        // A VC is chosen again only as its front flit leaves.
        next = need_of(forward_i[vc], hops_i[vc], chosen_q[vc] || has_vc_i[vc],
                       has_vc_i[vc] ? onward_vcs_i[vc] : leaves_on_i);
        need |= next & {$bits(need) {first_i[vc]}};
      end
      {chosen_q, need_q} <= {first_i, need};
    end
    if (pop_i || (!asks && (chosen_q == '0 || candidates_o == '0))) unfailed_q <= '1;
    else if (!asks) unfailed_q <= candidates_o;
    if (rst_i) begin
      {chosen_q, need_q} <= '0;
      unfailed_q         <= '1;
    end
  end

  needs_nothing_without_a_choice :
  assert property (@(posedge clk_i) disable iff (rst_i) chosen_q != '0 || need_q == '0);
  repeats_only_a_choice_that_asks :
  assert property (@(posedge clk_i) disable iff (rst_i) asks || (chosen_q & candidates_o) == '0);
  for (genvar vc = 0; vc < Vcs; vc++) begin : gen_vc
    knows_what_it_needs :
    assert property (@(posedge clk_i) disable iff (rst_i) !chosen_q[vc] || (chosen_q == set_t'(1) << vc
                     && need_q == need_of(forward_i[vc], hops_i[vc], has_vc_i[vc], onward_vcs_i[vc])));
  end
endmodule
