// Makes up a node's messages, one a cycle: 0 to 63 bytes, 0 to 63 cycles apart, up to one in four to a random set.
module ouro_generator #(
    parameter int Nodes = 4,
    parameter int Node  = 0
) (
    input  logic                               clk_i,
    input  logic                               rst_i,
    input  logic                               start_i,
    input  logic [30:0]                        seed_i,
    input  logic [ouro_board_pkg::RowBits-1:0] last_row_i,
    output logic                               valid_o,
    output logic [63:0]                        message_o
);
  localparam int MaxNodes = ouro_board_pkg::MaxNodes;
  localparam int CycleBits = ouro_board_pkg::RowBits + 6;

  // Marsaglia's xorshift.
  function automatic logic [31:0] next_random(input logic [31:0] random);
    next_random = random ^ (random << 13);
    next_random = next_random ^ (next_random >> 17);
    next_random = next_random ^ (next_random << 5);
  endfunction

  logic [31:0] random_q;
  logic [CycleBits-1:0] cycle_q;
  logic [ouro_board_pkg::RowBits-1:0] rows_left_q;

  logic [Nodes-1:0] set;
  logic [MaxNodes-1:0] destination;
  logic multicast;
  assign set         = random_q[16+:Nodes];
  assign destination = (MaxNodes'(random_q[31:24]) * MaxNodes'(Nodes)) >> 8;
  assign multicast   = random_q[13:12] == '0 && (set & (set - 1'b1)) != '0;
  assign message_o   = {32'(cycle_q), multicast, 15'(random_q[11:6]), multicast ? MaxNodes'(set) : destination};

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      valid_o     <= 1'b1;
      random_q    <= {1'b1, seed_i ^ 31'((Node + 1) * 32'h9e3779b9)};
      cycle_q     <= '0;
      rows_left_q <= last_row_i;
    end else if (valid_o) begin
      valid_o     <= rows_left_q != '0;
      random_q    <= next_random(random_q);
      cycle_q     <= cycle_q + CycleBits'(random_q[5:0]);
      rows_left_q <= rows_left_q - 1'b1;
    end
    if (rst_i) valid_o <= 1'b0;
  end
endmodule
