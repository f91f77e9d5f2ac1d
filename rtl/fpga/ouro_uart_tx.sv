// Sends bytes of 8 bits, without parity and with one stop bit.
module ouro_uart_tx #(
    parameter int CyclesPerBit = 50
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       valid_i,
    output logic       ready_o,
    input  logic [7:0] byte_i,
    output logic       line_o
);
  localparam int WaitBits = $clog2(CyclesPerBit);

  logic line_q;
  assign line_o = line_q;

  logic [WaitBits-1:0] wait_q;
  logic [8:0] unsent_q;  // the stop bit is the highest one

  assign ready_o = wait_q == '0 && unsent_q == '0;

  always_ff @(posedge clk_i) begin
    if (wait_q != '0) begin
      wait_q <= wait_q - 1'b1;
    end else if (unsent_q != '0 || valid_i) begin
      wait_q   <= WaitBits'(CyclesPerBit - 1);
      line_q   <= unsent_q != '0 && unsent_q[0];
      unsent_q <= unsent_q != '0 ? unsent_q >> 1 : {1'b1, byte_i};
    end
    if (rst_i) begin
      wait_q   <= '0;
      unsent_q <= '0;
      line_q   <= 1'b1;
    end
  end
endmodule
