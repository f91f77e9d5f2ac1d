// The sending end of a link: the register that drives it, and the credits that say what it may carry.
module ouro_link
  import ouro_pkg::*;
#(
    parameter int Depth = 8,
    parameter int Vcs   = 6
) (
    input  logic           clk_i,
    input  logic           rst_i,
    input  credits_t       credits_i,
    input  flit_t          flit_i,        // to send
    input  logic [Vcs-1:0] takes_i,       // its VC, if it is a head
    input  logic [Vcs-1:0] spends_i,      // and if not
    input  logic [Vcs-1:0] withheld_i,
    output logic [Vcs-1:0] has_credit_o,
    output logic [Vcs-1:0] free_o,
    output logic [Vcs-1:0] frees_o,
    output flit_t          flit_o,
    input  credit_t        credit_i
);
  flit_t flit_q;
  assign flit_o = flit_q;

  always_ff @(posedge clk_i) flit_q <= rst_i ? '0 : flit_i;

  ouro_credits #(
      .Depth(Depth),
      .Vcs  (Vcs)
  ) credits (
      .clk_i,
      .rst_i,
      .credits_i,
      .sends_i   (flit_i.valid),
      .takes_i,
      .spends_i,
      .on_link_i (flit_q),
      .returned_i(credit_i),
      .withheld_i,
      .has_credit_o,
      .free_o,
      .frees_o
  );
endmodule
