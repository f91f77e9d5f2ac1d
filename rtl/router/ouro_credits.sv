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
    input  logic           sends_i,
    input  logic [Vcs-1:0] takes_i,       // the flit is a head, and takes this VC
    input  logic [Vcs-1:0] spends_i,      // or it is another, and goes on this
    input  flit_t          on_link_i,     // the flit that was sent in the last cycle
    // verilator lint_on UNUSEDSIGNAL
    input  credit_t        returned_i,
    input  logic [Vcs-1:0] withheld_i,    // these do not fall free for now
    output logic [Vcs-1:0] has_credit_o,
    output logic [Vcs-1:0] free_o,        // the last packet's tail has left the buffer
    output logic [Vcs-1:0] frees_o        // that is so from the next cycle
);
  typedef logic [$clog2(Depth+1)-1:0] count_t;
  typedef logic [Vcs-1:0] set_t;

  // A free VC counts the next head already, since which VC a head takes is known only late in its cycle.
  count_t [Vcs-1:0] used_q;
  set_t returns, empties, in_packet_q, has_credit_q, free_q;
  set_t kept_q;  // empty, but withheld
  assign has_credit_o = has_credit_q;
  assign free_o       = free_q;

  always_comb begin
    {returns, empties, frees_o} = '0;
    if (returned_i.valid || kept_q != '0) begin
      returns = set_t'(returned_i.valid) << returned_i.vc;
      for (int vc = 0; vc < Vcs; vc++) if (returns[vc]) empties[vc] = used_q[vc] == 1 && !in_packet_q[vc];
      frees_o = (empties | kept_q) & ~withheld_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (on_link_i.head || on_link_i.tail) begin
      for (int vc = 0; vc < Vcs; vc++) if (on_link_i.vc == vc_t'(vc)) in_packet_q[vc] <= !on_link_i.tail;
    end
    if (sends_i || returned_i.valid || kept_q != '0) begin : count
      set_t changes;
      count_t last;  // no count with a credit is above it, so only its ones need to be compared
      last    = count_t'(credits_i - 1'b1);
      changes = spends_i ^ (returns & ~empties);
      free_q <= (free_q & ~takes_i) | frees_o;
      kept_q <= (empties | kept_q) & withheld_i;
      // The late `spends_i` only enables these.
      for (int vc = 0; vc < Vcs; vc++) begin
        if (changes[vc]) begin
          used_q[vc]       <= used_q[vc] + (returns[vc] ? count_t'('1) : count_t'(1));
          has_credit_q[vc] <= returns[vc] || (used_q[vc] & last) != last;
        end
      end
    end
    if (rst_i) begin
      used_q                 <= {Vcs{count_t'(1)}};
      {has_credit_q, free_q} <= '1;
      kept_q                 <= '0;
    end
  end

  spends_only_what_it_has :
  assert property (@(posedge clk_i) disable iff (rst_i) (spends_i & ~(has_credit_q & ~free_q)) == '0);
  takes_only_what_is_free :
  assert property (@(posedge clk_i) disable iff (rst_i) (takes_i & ~free_q) == '0);
endmodule
