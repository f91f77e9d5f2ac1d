// Puts frames together from bytes. A frame's first byte is marked, so whatever came before cannot spoil it.
module ouro_frame_rx (
    input  logic                                 clk_i,
    input  logic                                 rst_i,
    input  logic                                 valid_i,
    input  logic [7:0]                           byte_i,
    output logic                                 valid_o,
    output logic [ouro_board_pkg::FrameBits-1:0] frame_o,
    output logic                                 corrupt_o   // a wrong CRC, a frame cut short, or a byte outside one
);
  localparam int FrameBits = ouro_board_pkg::FrameBits;

  logic [3:0] count_q;
  logic [15:0] crc_q;
  logic [13:0] earlier_bytes_q;
  logic is_first, crc_matches;
  assign is_first    = byte_i[7];
  assign crc_matches = {earlier_bytes_q, byte_i[6:0]} == {5'b0, crc_q};

  always_ff @(posedge clk_i) begin
    valid_o   <= 1'b0;
    corrupt_o <= 1'b0;
    if (valid_i) begin
      earlier_bytes_q <= {earlier_bytes_q[6:0], byte_i[6:0]};
      if (is_first || count_q < 4'(ouro_board_pkg::BodyBytes)) begin
        frame_o <= {frame_o[FrameBits-8:0], byte_i[6:0]};
        crc_q   <= ouro_board_pkg::crc_after(is_first ? 16'hffff : crc_q, byte_i);
      end
      if (is_first || count_q == '0) begin
        count_q   <= 4'(is_first);
        corrupt_o <= !is_first || count_q != '0;
      end else if (count_q == 4'(ouro_board_pkg::FrameBytes - 1)) begin
        count_q   <= '0;
        valid_o   <= crc_matches;
        corrupt_o <= !crc_matches;
      end else begin
        count_q <= count_q + 1'b1;
      end
    end
    if (rst_i) {count_q, valid_o, corrupt_o} <= '0;
  end
endmodule
