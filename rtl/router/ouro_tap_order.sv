// Holds back a packet that is to be delivered here while an earlier one with the same key is still passing.
//
// Heads that go the same way leave every router in the order in which they came, but a short packet could finish before
// a long one. This keeps the packets of a flow in order to their tails, so no receiver has to sort them.
module ouro_tap_order
  import ouro_router_pkg::*;
#(
    parameter int Vcs = 6
) (
    input  logic           clk_i,
    input  logic           rst_i,
    input  logic [Vcs-1:0] starts_i,   // a head arrives
    input  logic           deliver_i,  // of that packet
    input  tap_key_t       key_i,
    input  logic [Vcs-1:0] ends_i,     // a tail leaves
    output logic [Vcs-1:0] waits_o
);
  typedef logic [Vcs-1:0] set_t;

  set_t delivering_q;
  tap_key_t [Vcs-1:0] keys_q;
  set_t [Vcs-1:0] awaited_q;  // by the VC that waits

  always_comb begin
    waits_o = '0;
    if (awaited_q != '0) for (int vc = 0; vc < Vcs; vc++) waits_o[vc] = awaited_q[vc] != '0;
  end

  always_ff @(posedge clk_i) begin
    if (starts_i != '0 && deliver_i) begin : join_the_queue
      set_t same;
      same = '0;
      for (int vc = 0; vc < Vcs; vc++) if (delivering_q[vc]) same[vc] = keys_q[vc] == key_i;
      for (int vc = 0; vc < Vcs; vc++) begin
        if (starts_i[vc]) begin
          delivering_q[vc] <= 1'b1;
          keys_q[vc]       <= key_i;
          awaited_q[vc]    <= same & ~(set_t'(1) << vc);
        end
      end
    end
    // Under no other condition, these become the flip-flops' own resets.
    for (int vc = 0; vc < Vcs; vc++) begin
      if (ends_i[vc] || rst_i) begin
        delivering_q[vc] <= 1'b0;
        for (int other = 0; other < Vcs; other++) awaited_q[other][vc] <= 1'b0;
      end
    end
  end
endmodule
