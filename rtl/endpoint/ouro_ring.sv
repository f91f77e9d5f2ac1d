// The places of a queue's two ends, and its length. Whoever uses it holds the entries.
module ouro_ring
  import ouro_endpoint_pkg::*;
#(
    parameter  int  Depth   = 8,
    localparam type place_t = logic [index_bits(Depth)-1:0],
    localparam type count_t = logic [$clog2(Depth+1)-1:0]
) (
    input  logic   clk_i,
    input  logic   rst_i,
    input  logic   push_i,   // never while full
    input  logic   pop_i,    // never while empty
    output place_t back_o,   // where the next entry goes
    output place_t front_o,
    output count_t count_o
);
  place_t back_q, front_q;
  count_t count_q;
  assign back_o  = back_q;
  assign front_o = front_q;
  assign count_o = count_q;

  always_ff @(posedge clk_i) begin
    if (push_i) back_q <= back_q == place_t'(Depth - 1) ? '0 : back_q + 1'b1;
    if (pop_i) front_q <= front_q == place_t'(Depth - 1) ? '0 : front_q + 1'b1;
    if (push_i != pop_i) count_q <= push_i ? count_q + 1'b1 : count_q - 1'b1;
    if (rst_i) {back_q, front_q, count_q} <= '0;
  end

  overflow_of_a_queue :
  assert property (@(posedge clk_i) disable iff (rst_i) !push_i || count_q != count_t'(Depth));
  underflow_of_a_queue :
  assert property (@(posedge clk_i) disable iff (rst_i) !pop_i || count_q != '0);
endmodule
