// `ouro_board` on a ULX3S with an ECP5-85F: 50 MHz, and 1,000,000 baud through the USB port US1.
//
// It holds a Lattice primitive, which ecp5_pll.sv declares, so sources.f leaves it out.
module ouro_ulx3s #(
    parameter int SizeX     = 3,
    parameter int SizeY     = 3,
    parameter int SizeZ     = 1,
    parameter int DataBits  = 32,
    parameter int Depth     = 4,
    parameter int Vcs       = 4,
    parameter bit TwoOrders = 1'b1,
    parameter int HopCycles = 3
) (
    input  logic       clk_25mhz,
    input  logic       ftdi_txd,
    output logic       ftdi_rxd,
    input  logic [1:0] wifi_gpio0,  // on {v3.1.6 and later, earlier boards}; ulx3s.lpf only pulls these up
    output logic [2:0] led          // {a bad frame, running, out of reset}
);
  logic unused;
  assign unused = ^wifi_gpio0;

  // The oscillator inside runs at 600 MHz.
  logic clk, locked;
  (* FREQUENCY_PIN_CLKI = "25", FREQUENCY_PIN_CLKOP = "50" *)
  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(
      .CLKI_DIV    (1),
      .CLKFB_DIV   (2),
      .CLKOP_DIV   (12),
      .CLKOP_CPHASE(5),
      .CLKOP_ENABLE("ENABLED"),
      .FEEDBK_PATH ("CLKOP")
  ) pll (
      .RST  (1'b0),
      .STDBY(1'b0),
      .CLKI (clk_25mhz),
      .CLKFB(clk),
      .CLKOP(clk),
      .LOCK (locked)
  );

  logic [3:0] locked_q = '0;
  always_ff @(posedge clk) locked_q <= {locked_q[2:0], locked};
  assign led[0] = locked_q[3];

  ouro_board #(
      .SizeX       (SizeX),
      .SizeY       (SizeY),
      .SizeZ       (SizeZ),
      .DataBits    (DataBits),
      .Depth       (Depth),
      .Vcs         (Vcs),
      .TwoOrders   (TwoOrders),
      .HopCycles   (HopCycles),
      .CyclesPerBit(50)
  ) board (
      .clk_i    (clk),
      .rst_i    (!locked_q[3]),
      .uart_rx_i(ftdi_txd),
      .uart_tx_o(ftdi_rxd),
      .running_o(led[1]),
      .corrupt_o(led[2])
  );
endmodule
