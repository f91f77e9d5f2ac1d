// A head that waits for an output is served after a bounded number of turns, if its class's escape keeps draining.
//
// Its rank never grows while it waits, and falls whenever the next class has the turn, which ouro_turn_claims shows
// to happen. Nothing is asked of the other VCs of the link, or of any other link.
module ouro_head_claims
  import ouro_pkg::*;
  import ouro_router_pkg::*;
  import ouro_proof_pkg::*;
#(
    parameter int Ports = 4,
    parameter int Vcs   = 6,
    parameter int Port  = 0,
    parameter int Rival = 0
) (
    input head_t [Vcs-1:0] heads_i,
    input logic            turn_is_over_i,
    input logic            turn_is_guarded_i
);
  localparam int FirstScanCycle = 1 << $bits(vc_t);

  vc_t vc_q;  // any, and the same for ever
  head_t head;
  always_ff @(posedge `ROUTER.clk_i) vc_q <= vc_q;
  assign head = heads_i[vc_q];

  // What comes after the shares of the VCs ahead of it.
  typedef enum logic [1:0] {Over, Empty, Draining, Unclaimed} escape_e;
  struct packed {
    logic [$clog2(Ports):0] rivals;    // that have a turn in its class before it
    escape_e                escape;    // how far the first of them has got
    logic [31:0]            patience;  // cycles that the escape may still take to drain
    class_e                 classes;   // that have a turn before its own
  } rank, rank_q;

  logic [$bits(rank.patience)-1:0] patience_q;
  logic waits, is_current, is_missed, is_claimed, is_free, is_empty;
  phase_e phase;
  vc_t escape;
  always_comb begin
    waits        = vc_q < Vcs && head.in_line && waits_for(head, Port, head.hop.vc_class);
    phase        = `OUT(Port).vc_allocator.phase_q;
    escape       = escape_of(head.hop.vc_class, `ROUTER.four_vcs_q);
    is_free      = `OUT(Port).link.credits.free_q[escape];
    is_empty     = is_free || `OUT(Port).link.credits.kept_q[escape];
    rank         = '0;
    rank.classes = class_e'(head.hop.vc_class - `OUT(Port).vc_allocator.class_q);
    is_current   = rank.classes == '0;
    is_claimed   = `OUT(Port).vc_allocator.parked_q[head.hop.vc_class] || (is_current && phase == Reserved);

    for (int port = 0; port < Ports; port++) begin
      if (`OUT(Port).vc_allocator.inputs_q[rank.classes][port]) rank.rivals = (Rival + Ports - port) % Ports;
    end
    is_missed = `ROUTER.tick_q || `ROUTER.cycles_q > FirstScanCycle + (Rival == Port ? vc_t'('1) : vc_q);
    if (is_current && rank.rivals == '0 && (turn_is_over_i || (phase == Looking && is_missed))) rank.rivals = Ports;

    if (is_current && turn_is_over_i) rank.escape = Over;
    else if (!is_claimed || (is_free && !(is_current && turn_is_guarded_i))) rank.escape = Unclaimed;
    else rank.escape = is_empty ? Empty : Draining;
    if (rank.escape == Draining) rank.patience = patience_q;
  end

  // The premise: the escape is never in use for 2^32 cycles on end. Any other bound would do as well.
  logic stayed_q;
  class_e turn_class_q;
  head_t head_q;
  always_ff @(posedge `ROUTER.clk_i) begin
    patience_q   <= waits && !head.leaves && !is_empty && !`ROUTER.rst_i ? patience_q - 1'b1 : '1;
    stayed_q     <= waits && !head.leaves && patience_q != '0 && !`ROUTER.rst_i;
    turn_class_q <= `OUT(Port).vc_allocator.class_q;
    {head_q, rank_q} <= {head, rank};
  end

  starvation_never_sets_a_head_back :
  `CLAIM(!stayed_q || (waits && head.hop == head_q.hop && none_grows(head_q.ahead, head.ahead)));
  starvation_brings_its_turn_nearer :
  `CLAIM(!stayed_q || head.ahead != head_q.ahead || rank < rank_q
         || (rank == rank_q && `OUT(Port).vc_allocator.class_q == turn_class_q));
endmodule
