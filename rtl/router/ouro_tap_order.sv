// Holds back a packet that is to be delivered here while an earlier one with the same key is still passing.
//
// Heads that go the same way leave every router in the order in which they came, but a short packet could finish before
// a long one. This keeps the packets of a flow in order to their tails, so no receiver has to sort them.
module ouro_tap_order
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Vcs = 6
) (
    input  logic           clk_i,
    input  logic           rst_i,
    input  logic           starts_i,       // a head arrives
    input  vc_t            starting_vc_i,
    input  logic           deliver_i,      // of that packet
    input  tap_key_t       key_i,
    input  logic [Vcs-1:0] passing_i,      // the packet's tail has not left
    // verilator lint_off UNUSEDSIGNAL
    input  tap_t           tap_i,
    // verilator lint_on UNUSEDSIGNAL
    output logic [Vcs-1:0] waits_o
);
  typedef logic [Vcs-1:0] set_t;

  // The packets of a key form a chain, in which each waits for the one before.
  tap_key_t [Vcs-1:0] keys_q;
  set_t ends_chain_q, follows_q;
  vc_t [Vcs-1:0] before_q;

  always_comb begin
    waits_o = follows_q;
    if (follows_q != '0) begin
      for (int vc = 0; vc < Vcs; vc++) if (tap_i.tail && tap_i.vc == before_q[vc]) waits_o[vc] = 1'b0;
    end
  end

  always_ff @(posedge clk_i) begin
    follows_q <= waits_o;
    if (starts_i) begin : join_chain
      set_t same;
      vc_t last;
      {same, last} = '0;
      if (deliver_i) begin
        for (int vc = 0; vc < Vcs; vc++) if (ends_chain_q[vc] && passing_i[vc]) same[vc] = keys_q[vc] == key_i;
        for (int vc = 0; vc < Vcs; vc++) if (same[vc]) last |= vc_t'(vc);
      end
      ends_chain_q <= ends_chain_q & ~same;
      for (int vc = 0; vc < Vcs; vc++) begin
        if (starting_vc_i == vc_t'(vc)) begin
          keys_q[vc]       <= key_i;
          before_q[vc]     <= last;
          ends_chain_q[vc] <= deliver_i;
          follows_q[vc]    <= same != '0;
        end
      end
    end
    if (rst_i) follows_q <= '0;
  end
endmodule
