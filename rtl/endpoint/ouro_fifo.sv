// A short queue in LUT RAM. An entry shows at the front from the cycle after its push.
module ouro_fifo
  import ouro_endpoint_pkg::*;
#(
    parameter int Bits  = 1,
    parameter int Depth = 8
) (
    input  logic                       clk_i,
    input  logic                       rst_i,
    input  logic                       push_i,   // never while full
    input  logic [Bits-1:0]            entry_i,
    input  logic                       pop_i,    // never while empty
    output logic [Bits-1:0]            front_o,
    output logic [$clog2(Depth+1)-1:0] count_o
);
  logic [Bits-1:0] entries_q[Depth];
  logic [index_bits(Depth)-1:0] back, front;

  ouro_ring #(.Depth(Depth)) ring (.clk_i, .rst_i, .push_i, .pop_i, .back_o(back), .front_o(front), .count_o);

  always_ff @(posedge clk_i) if (push_i) entries_q[back] <= entry_i;
  assign front_o = entries_q[front];
endmodule
