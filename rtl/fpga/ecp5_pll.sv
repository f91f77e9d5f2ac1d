// What ouro_ulx3s uses of the ECP5's PLL. Yosys's `read_slang` needs it declared; Lattice's tools do not.
(* blackbox *)
module EHXPLLL #(
    parameter CLKI_DIV     = 1,
    parameter CLKFB_DIV    = 1,
    parameter CLKOP_DIV    = 8,
    parameter CLKOP_CPHASE = 0,
    parameter CLKOP_ENABLE = "ENABLED",
    parameter FEEDBK_PATH  = "CLKOP"
) (
    input  logic RST,
    input  logic STDBY,
    input  logic CLKI,
    input  logic CLKFB,
    output logic CLKOP,
    output logic LOCK
);
endmodule
