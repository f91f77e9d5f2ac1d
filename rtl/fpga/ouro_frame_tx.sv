// Cuts frames into bytes, and adds their CRC.
module ouro_frame_tx
  import ouro_board_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       valid_i,
    output logic       ready_o,
    input  frame_t     frame_i,
    output logic       valid_o,
    input  logic       ready_i,
    output logic [7:0] byte_o
);
  logic [3:0] bytes_left_q;
  logic [BodyBytes-1:0][6:0] unsent_q;
  logic [15:0] crc_q;

  assign valid_o = bytes_left_q != '0;
  assign ready_o = !valid_o;

  always_comb begin
    case (bytes_left_q)
      4'd3: byte_o = 8'(crc_q[15:14]);
      4'd2: byte_o = 8'(crc_q[13:7]);
      4'd1: byte_o = 8'(crc_q[6:0]);
      default: byte_o = {bytes_left_q == 4'(FrameBytes), unsent_q[BodyBytes-1]};
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (valid_i && ready_o) begin
      bytes_left_q <= 4'(FrameBytes);
      unsent_q     <= frame_i;
      crc_q        <= 16'hffff;
    end else if (valid_o && ready_i) begin
      bytes_left_q <= bytes_left_q - 1'b1;
      unsent_q     <= unsent_q << 7;
      if (bytes_left_q[3:2] != '0) crc_q <= crc_after(crc_q, byte_o);
    end
    if (rst_i) bytes_left_q <= '0;
  end
endmodule
