// Puts frames together from bytes. A frame's first byte is marked, so whatever came before cannot spoil it.
module ouro_frame_rx
  import ouro_board_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       valid_i,
    input  logic [7:0] byte_i,
    output logic       valid_o,
    output frame_t     frame_o,
    output logic       corrupt_o  // a wrong CRC, a frame cut short, or a byte outside one
);
  logic valid_q;
  frame_t frame_q;
  logic corrupt_q;
  assign valid_o   = valid_q;
  assign frame_o   = frame_q;
  assign corrupt_o = corrupt_q;

  logic [3:0] count_q;
  logic [15:0] crc_q;
  logic [13:0] earlier_bytes_q;
  logic is_first, crc_matches;
  assign is_first    = byte_i[7];
  assign crc_matches = {earlier_bytes_q, byte_i[6:0]} == {5'b0, crc_q};

  always_ff @(posedge clk_i) begin
    valid_q   <= 1'b0;
    corrupt_q <= 1'b0;
    if (valid_i) begin
      earlier_bytes_q <= {earlier_bytes_q[6:0], byte_i[6:0]};
      if (is_first || count_q < 4'(BodyBytes)) begin
        frame_q <= frame_t'({frame_q, byte_i[6:0]});
        crc_q   <= crc_after(is_first ? 16'hffff : crc_q, byte_i);
      end
      if (is_first || count_q == '0) begin
        count_q   <= 4'(is_first);
        corrupt_q <= !is_first || count_q != '0;
      end else if (count_q == 4'(FrameBytes - 1)) begin
        count_q   <= '0;
        valid_q   <= crc_matches;
        corrupt_q <= !crc_matches;
      end else begin
        count_q <= count_q + 1'b1;
      end
    end
    if (rst_i) {count_q, valid_q, corrupt_q} <= '0;
  end
endmodule
