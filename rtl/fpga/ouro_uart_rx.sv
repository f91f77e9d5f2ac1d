// Receives bytes of 8 bits without parity. A byte without its stop bit is left out.
module ouro_uart_rx #(
    parameter int CyclesPerBit = 50
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       line_i,   // asynchronous
    output logic       valid_o,
    output logic [7:0] byte_o
);
  localparam int WaitBits = $clog2(CyclesPerBit);

  logic valid_q;
  logic [7:0] byte_q;
  assign valid_o = valid_q;
  assign byte_o  = byte_q;

  logic unsettled_q, line_q;
  logic [WaitBits-1:0] wait_q;  // until the middle of the next bit
  logic [3:0] bits_left_q;

  always_ff @(posedge clk_i) begin
    unsettled_q <= line_i;
    line_q      <= unsettled_q;
    valid_q     <= 1'b0;
    if (bits_left_q == '0) begin
      wait_q <= WaitBits'(CyclesPerBit / 2 - 1);
      if (!line_q) bits_left_q <= 4'd10;
    end else if (wait_q != '0) begin
      wait_q <= wait_q - 1'b1;
    end else begin
      wait_q      <= WaitBits'(CyclesPerBit - 1);
      bits_left_q <= bits_left_q == 4'd10 && line_q ? '0 : bits_left_q - 1'b1;  // a glitch is no start bit
      if (bits_left_q == 4'd1) valid_q <= line_q;
      else byte_q <= {line_q, byte_q[7:1]};
    end
    if (rst_i) begin
      unsettled_q <= 1'b1;
      line_q      <= 1'b1;
      valid_q     <= 1'b0;
      bits_left_q <= '0;
    end
  end
endmodule
