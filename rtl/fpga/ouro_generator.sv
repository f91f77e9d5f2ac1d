// Makes up a node's messages, one a cycle: 0 to 63 bytes, 0 to 63 cycles apart, up to one in four to a random set.
module ouro_generator
  import ouro_board_pkg::*;
#(
    parameter int Nodes = 4,
    parameter int Node  = 0
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        start_i,
    input  logic [30:0] seed_i,
    input  row_t        last_row_i,
    output logic        valid_o,
    output message_t    message_o
);
  localparam int CycleBits = RowBits + 6;

  logic valid_q;
  assign valid_o = valid_q;

  // Marsaglia's xorshift.
  function automatic logic [31:0] next_random(input logic [31:0] random);
    next_random = random ^ (random << 13);
    next_random = next_random ^ (next_random >> 17);
    next_random = next_random ^ (next_random << 5);
  endfunction

  logic [31:0] random_q;
  logic [CycleBits-1:0] cycle_q;
  row_t rows_left_q;

  logic [Nodes-1:0] set;
  logic [MaxNodes-1:0] destination;
  logic multicast;
  assign set         = random_q[16+:Nodes];
  assign destination = (MaxNodes'(random_q[31:24]) * MaxNodes'(Nodes)) >> 8;
  assign multicast   = random_q[13:12] == '0 && (set & (set - 1'b1)) != '0;
  assign message_o   = '{cycle: 32'(cycle_q), multicast: multicast, bytes: 15'(random_q[11:6]),
                         to: multicast ? MaxNodes'(set) : destination};

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      valid_q     <= 1'b1;
      random_q    <= {1'b1, seed_i ^ 31'((Node + 1) * 32'h9e3779b9)};
      cycle_q     <= '0;
      rows_left_q <= last_row_i;
    end else if (valid_q) begin
      valid_q     <= rows_left_q != '0;
      random_q    <= next_random(random_q);
      cycle_q     <= cycle_q + CycleBits'(random_q[5:0]);
      rows_left_q <= rows_left_q - 1'b1;
    end
    if (rst_i) valid_q <= 1'b0;
  end
endmodule
