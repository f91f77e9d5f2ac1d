// The board's end of the serial line: it passes on sound requests, and sends their replies.
//
// A request cuts short the replies to the last one, so a host that has died leaves nothing in the next one's way.
module ouro_bridge #(
    parameter  int CyclesPerBit = 50,
    localparam int RowBits      = ouro_board_pkg::RowBits
) (
    input  logic                                 clk_i,
    input  logic                                 rst_i,
    input  logic                                 uart_rx_i,
    output logic                                 uart_tx_o,
    output logic                                 request_valid_o,
    output logic [ouro_board_pkg::FrameBits-1:0] request_o,
    output logic [6:0]                           reply_kind_o,
    output logic [3:0]                           reply_node_o,
    output logic [RowBits-1:0]                   reply_row_o,
    input  logic [63:0]                          reply_data_i,     // two cycles later
    output logic                                 corrupt_o         // since the last hello
);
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

  // verilator lint_off UNUSEDSIGNAL
  ouro_board_pkg::frame_t request;  // its data are for the nodes
  // verilator lint_on UNUSEDSIGNAL
  logic is_sound, reads_rows;
  assign request    = request_o;
  assign is_sound   = frame_valid && (!corrupt_o || request.kind == ouro_board_pkg::KindHello);
  assign reads_rows = request.kind == ouro_board_pkg::KindMessages || request.kind == ouro_board_pkg::KindDeliveries;

  logic owes_reply_q, reply_valid, reply_ready;
  logic [1:0] settled_q;  // the cycles since the reply's kind, node or row changed
  logic [RowBits-1:0] last_row_q;
  assign reply_valid = owes_reply_q && settled_q[1];

  always_ff @(posedge clk_i) begin
    request_valid_o <= is_sound;
    settled_q       <= {settled_q[0], 1'b1};
    if (frame_valid || frame_corrupt) begin
      corrupt_o    <= !is_sound;
      owes_reply_q <= !is_sound || request.kind != ouro_board_pkg::KindAppend;
      settled_q    <= '0;
      reply_kind_o <= is_sound ? request.kind : ouro_board_pkg::KindCorrupt;
      reply_node_o <= is_sound ? request.node : '0;
      reply_row_o  <= '0;
      last_row_q   <= is_sound && reads_rows ? request.row : '0;
    end else if (reply_valid && reply_ready) begin
      owes_reply_q <= reply_row_o != last_row_q;
      settled_q    <= '0;
      reply_row_o  <= reply_row_o + 1'b1;
    end
    if (rst_i) {request_valid_o, corrupt_o, owes_reply_q} <= '0;
  end

  logic byte_out_valid, byte_out_ready;
  logic [7:0] byte_out;
  ouro_frame_tx frame_tx (
      .clk_i,
      .rst_i,
      .valid_i(reply_valid),
      .ready_o(reply_ready),
      .frame_i({reply_kind_o, reply_node_o, reply_row_o, reply_data_i}),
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
