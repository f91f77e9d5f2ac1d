// The router with free inputs, any straps that stay the same, and its checkers.
module ouro_proof
  import ouro_pkg::*;
  import ouro_proof_pkg::*;
#(
    parameter  int Dimensions = 2,
    parameter  int FlitBits   = 32,
    parameter  int Depth      = 8,
    parameter  int Vcs        = 6,
    parameter  int HopCycles  = 2,
    parameter  int LinkCycles = 0,
    localparam int Ports      = 2 * Dimensions
) (
    input logic                              clk_i,
    input logic                              rst_i,
    input link_t   [Ports-1:0]               link_i,
    input logic    [Ports-1:0][FlitBits-1:0] link_data_i,
    input inject_t [Ports-1:0]               inject_i,
    input logic    [Ports-1:0][FlitBits-1:0] inject_data_i,
    input logic    [Ports-1:0][Vcs-1:0]      tap_ready_i,
    input logic    [Ports-1:0]               picks_i,
    // A link with registers, apart from the router.
    input link_t                             far_link_i,
    input logic    [FlitBits-1:0]            far_data_i
);
  place_t place_q;
  credits_t credits_q;
  always_ff @(posedge clk_i) {place_q, credits_q} <= {place_q, credits_q};
  credits_are_legal : `GIVEN(credits_q >= 2 && credits_q <= Depth);

  ouro_router #(Dimensions, FlitBits, Depth, Vcs, HopCycles) router (
      .place_i       (place_q),
      .label_i       ('0),
      .neighbours_i  ('0),
      .credits_i     (credits_q),
      .link_o        (),
      .link_data_o   (),
      .inject_ready_o(),
      .tap_o         (),
      .tap_data_o    (),
      .idle_o        (),
      .probe_i       (1'b0),
      .probe_o       (),
      .*
  );

  mixing_knows_its_vcs : `CLAIM(router.four_vcs_q == (place_q.four_vcs || Vcs == 4));
  starvation_ticks_in_time : `CLAIM(!router.tick_q || router.cycles_q == '0);
  starvation_scans_in_time : `CLAIM(router.scans_q == (router.cycles_q >> $bits(vc_t) == 1));

  if (LinkCycles > 0) begin : gen_link
    ouro_register_claims #(FlitBits, Vcs, LinkCycles) link (far_link_i.flit, far_data_i, far_link_i.credit);
  end

  head_t [Ports-1:0][Vcs-1:0] buffered;
  logic [Ports-1:0][Ports-1:0][Ports-1:0] ahead;
  for (genvar port = 0; port < Ports; port++) begin : gen_port
    credits_t [Vcs-1:0] held;
    ouro_input_claims #(Ports, Depth, Vcs, port) in (held);
    ouro_output_claims #(Ports, Vcs, port) out ();
    ouro_integrity_claims #(Ports, FlitBits, Depth, Vcs, port) flits (held, picks_i[port]);
    ouro_order_claims #(Ports) order (`OUT(port).switch_allocator.order.ahead_q, ahead[port]);

    // The injection port competes in the place of the input of its number.
    head_t injected;
    head_t [Ports-1:0][Vcs-1:0] rivals;
    ouro_heads #(Vcs, HopCycles, port) heads (buffered[port], injected);
    always_comb begin
      rivals       = buffered;
      rivals[port] = {Vcs{injected}};
    end

    logic is_over, is_guarded;
    ouro_turn_claims #(Ports, Vcs, HopCycles, port) turn (rivals, ahead, is_over, is_guarded);
    for (genvar rival = 0; rival < Ports; rival++) begin : gen_rival
      ouro_head_claims #(Ports, Vcs, port, rival) head (rivals[rival], is_over, is_guarded);
    end
  end
endmodule
