// The board's end of the serial line: it passes on sound requests, and sends their replies.
//
// A request cuts short the replies to the last one, so a host that has died leaves nothing in the next one's way.
module ouro_bridge
  import ouro_board_pkg::*;
#(
    parameter int CyclesPerBit = 50
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        uart_rx_i,
    output logic        uart_tx_o,
    output logic        request_valid_o,
    output frame_t      request_o,
    output kind_e       reply_kind_o,
    output board_node_t reply_node_o,
    output row_t        reply_row_o,
    input  word_t       reply_data_i,     // two cycles later
    output logic        corrupt_o         // since the last hello
);
  logic request_valid_q;
  kind_e reply_kind_q;
  board_node_t reply_node_q;
  row_t reply_row_q;
  logic corrupt_q;
  assign request_valid_o = request_valid_q;
  assign reply_kind_o    = reply_kind_q;
  assign reply_node_o    = reply_node_q;
  assign reply_row_o     = reply_row_q;
  assign corrupt_o       = corrupt_q;

  logic byte_in_valid, frame_valid, frame_corrupt;
  logic [7:0] byte_in;
  ouro_uart_rx #(
      .CyclesPerBit(CyclesPerBit)
  ) uart_rx (
      .clk_i,
      .rst_i,
      .line_i (uart_rx_i),
      .valid_o(byte_in_valid),
      .byte_o (byte_in)
  );
  ouro_frame_rx frame_rx (
      .clk_i,
      .rst_i,
      .valid_i  (byte_in_valid),
      .byte_i   (byte_in),
      .valid_o  (frame_valid),
      .frame_o  (request_o),
      .corrupt_o(frame_corrupt)
  );

  logic is_sound, reads_rows;
  assign is_sound   = frame_valid && (!corrupt_q || request_o.kind == KindHello);
  assign reads_rows = request_o.kind == KindDeliveries;

  logic owes_reply_q, reply_valid, reply_ready;
  logic [1:0] settled_q;  // the cycles since the reply's kind, node or row changed
  row_t last_row_q;
  assign reply_valid = owes_reply_q && settled_q[1];

  always_ff @(posedge clk_i) begin
    request_valid_q <= is_sound;
    settled_q       <= {settled_q[0], 1'b1};
    if (frame_valid || frame_corrupt) begin
      corrupt_q    <= !is_sound;
      owes_reply_q <= !is_sound || request_o.kind != KindAppend;
      settled_q    <= '0;
      reply_kind_q <= is_sound ? request_o.kind : KindCorrupt;
      reply_node_q <= is_sound ? request_o.node : '0;
      reply_row_q  <= '0;
      last_row_q   <= is_sound && reads_rows ? request_o.row : '0;
    end else if (reply_valid && reply_ready) begin
      owes_reply_q <= reply_row_q != last_row_q;
      settled_q    <= '0;
      reply_row_q  <= reply_row_q + 1'b1;
    end
    if (rst_i) {request_valid_q, corrupt_q, owes_reply_q} <= '0;
  end

  logic byte_out_valid, byte_out_ready;
  logic [7:0] byte_out;
  ouro_frame_tx frame_tx (
      .clk_i,
      .rst_i,
      .valid_i(reply_valid),
      .ready_o(reply_ready),
      .frame_i({reply_kind_q, reply_node_q, reply_row_q, reply_data_i}),
      .valid_o(byte_out_valid),
      .ready_i(byte_out_ready),
      .byte_o (byte_out)
  );
  ouro_uart_tx #(
      .CyclesPerBit(CyclesPerBit)
  ) uart_tx (
      .clk_i,
      .rst_i,
      .valid_i(byte_out_valid),
      .ready_o(byte_out_ready),
      .byte_i (byte_out),
      .line_o (uart_tx_o)
  );
endmodule
