// Follows the buffers at the far end of a link: which have room for a flit, and which are free for another packet.
module ouro_credits
  import ouro_pkg::*;
#(
    parameter int Depth = 8,
    parameter int Vcs   = 6
) (
    input  logic           clk_i,
    input  logic           rst_i,
    // verilator lint_off UNUSEDSIGNAL
    input  credits_t       credits_i,     // of each VC, 2 to Depth
    input  flit_t          sent_i,
    // verilator lint_on UNUSEDSIGNAL
    input  credit_t        returned_i,
    output logic [Vcs-1:0] has_credit_o,
    output logic [Vcs-1:0] free_o         // the last packet's tail has left the buffer
);
  typedef logic [$clog2(Depth+1)-1:0] count_t;
  typedef logic [Vcs-1:0] set_t;

  count_t [Vcs-1:0] used_q;
  set_t in_packet_q, has_credit_q, free_q;
  assign has_credit_o = has_credit_q;
  assign free_o       = free_q;

  always_ff @(posedge clk_i) begin
    if (sent_i.valid || returned_i.valid) begin : count
      set_t spends, returns;
      spends  = set_t'(sent_i.valid) << sent_i.vc;
      returns = set_t'(returned_i.valid) << returned_i.vc;
      in_packet_q <= sent_i.tail ? in_packet_q & ~spends : in_packet_q | spends;
      for (int vc = 0; vc < Vcs; vc++) begin
        if (spends[vc] != returns[vc]) begin
          // The late `spends` only enables these.
          used_q[vc]       <= returns[vc] ? used_q[vc] - 1'b1 : used_q[vc] + 1'b1;
          has_credit_q[vc] <= returns[vc] || used_q[vc] != count_t'(credits_i - 1'b1);
          free_q[vc]       <= returns[vc] && used_q[vc] == 1 && !in_packet_q[vc];
        end
      end
    end
    if (rst_i) begin
      {used_q, in_packet_q}  <= '0;
      {has_credit_q, free_q} <= '1;
    end
  end

  spends_only_what_it_has :
  assert property (@(posedge clk_i) disable iff (rst_i) !sent_i.valid || has_credit_q[$clog2(Vcs)'(sent_i.vc)]);
  only_a_head_takes_a_free_vc :
  assert property (@(posedge clk_i) disable iff (rst_i) !sent_i.valid || sent_i.head == free_q[$clog2(Vcs)'(sent_i.vc)]);
endmodule
