// Counts the free slots in each VC's buffer at the far end of a link. One may be spent and one returned in a cycle.
//
// The counts are in thermometer code, so `has_credit_o` comes straight from flip-flops and a step is one LUT deep.
module ouro_credits #(
    parameter int Depth = 4
) (
    input  logic                     clk_i,
    input  logic                     rst_i,
    input  logic [4:0]               credits_i,    // of each VC after reset, at most Depth
    input  logic                     spend_i,
    input  logic [1:0]               spend_vc_i,
    input  logic                     return_i,
    input  logic [1:0]               return_vc_i,
    output logic [ouro_pkg::Vcs-1:0] has_credit_o
);
  localparam int Vcs = ouro_pkg::Vcs;
  localparam int Bits = Depth * Vcs;
  localparam logic [Bits-1:0] FirstVc = {Depth{4'b0001}};

  // Bit Vcs * n + v is set while VC v has more than n credits.
  logic [Bits-1:0] above_q;
  assign has_credit_o = above_q[Vcs-1:0];

  always_ff @(posedge clk_i) begin : count
    logic [Bits-1:0] above;
    above = above_q;
    if (return_i) above = above | (~(~above << Vcs) & (FirstVc << return_vc_i));
    if (spend_i) above = (above >> Vcs) | (above & ~(FirstVc << spend_vc_i));
    if (rst_i) above = ~({Bits{1'b1}} << {credits_i, 2'b00});
    above_q <= above;
  end

`ifdef FORMAL
  (* keep *) logic [5*Vcs-1:0] counts;
  always_comb begin
    counts = '0;
    for (int i = 0; i < Bits; i++) if (above_q[i]) counts[5*(i%Vcs)+:5] = 5'(i / Vcs + 1);
    invariant_of_the_code : assert ((above_q >> Vcs & ~above_q) == '0);
  end
`endif
endmodule
