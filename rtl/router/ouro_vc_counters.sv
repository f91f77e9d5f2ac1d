// A counter from 0 to Limit for each VC. One may go up and one down in a cycle; none may leave that range.
//
// They count in thermometer code, so `nonzero_o` comes straight from flip-flops and a step is one LUT deep.
module ouro_vc_counters #(
    parameter int Limit = 4
) (
    input  logic                     clk_i,
    input  logic                     rst_i,
    input  logic [4:0]               start_i,    // every counter's value after reset
    input  logic                     up_i,
    input  logic [1:0]               up_vc_i,
    input  logic                     down_i,
    input  logic [1:0]               down_vc_i,
    output logic [ouro_pkg::Vcs-1:0] nonzero_o
);
  localparam int Vcs = ouro_pkg::Vcs;
  localparam int Bits = Limit * Vcs;
  localparam logic [Bits-1:0] FirstVc = {Limit{4'b0001}};

  // Bit Vcs * n + v is set while VC v's counter is above n.
  logic [Bits-1:0] above_q, up, down;

  assign up        = up_i ? FirstVc << up_vc_i : '0;
  assign down      = down_i ? FirstVc << down_vc_i : '0;
  assign nonzero_o = above_q[Vcs-1:0];

  always_ff @(posedge clk_i) begin
    if (rst_i) above_q <= ~({Bits{1'b1}} << (Vcs * start_i));
    else if (up_i || down_i) begin
      above_q <= (above_q & (up | ~down)) | (~(~above_q << Vcs) & up & ~down) | (above_q >> Vcs);
    end
  end
endmodule
