// The protocol of one direction of a link. The proofs assume it of a router's inputs and assert it of its outputs, so
// what they show of one router holds in any network of them.
`ifdef FORMAL
module ouro_link_rules #(
    parameter logic FromOutside = 1'b0  // the flits come from outside the proof; else the credits do
) (
    input  logic                       clk_i,
    input  logic                       rst_i,
    input  logic [4:0]                 limit_i,     // flits in the buffer of a VC
    input  ouro_pkg::link_t            forth_i,     // of which the flit counts here
    input  ouro_pkg::link_t            back_i,      // and the credit
    // By VC, up to the cycle before.
    output logic [5*ouro_pkg::Vcs-1:0] unpaid_o,    // flits whose credit has not come back
    output logic [ouro_pkg::Vcs-1:0]   in_packet_o  // the last flit was no tail
);
  logic sends, head, tail, returns;
  logic [1:0] vc, credit_vc;
  assign {sends, vc, head, tail} = {forth_i.valid, forth_i.vc, forth_i.head, forth_i.tail};
  assign {returns, credit_vc} = {back_i.credit, back_i.credit_vc};

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < ouro_pkg::Vcs; i++) begin
      unpaid_o[5*i+:5] <= unpaid_o[5*i+:5] + 5'(sends && vc == i) - 5'(returns && credit_vc == i);
    end
    if (sends) in_packet_o[vc] <= !tail;
    if (rst_i) unpaid_o <= '0;
    if (rst_i) in_packet_o <= '0;
  end

  logic has_credit, is_framed, is_owed;
  assign has_credit = !sends || unpaid_o[5*vc+:5] < limit_i;
  assign is_framed  = sends ? head == !in_packet_o[vc] : {vc, head, tail} == '0;
  assign is_owed    = returns ? unpaid_o[5*credit_vc+:5] != '0 : credit_vc == '0;

  if (FromOutside) begin : gen_receiver
    always_comb begin
      assume (rst_i || (has_credit && is_framed));
      credits_are_for_flits : assert (is_owed);
    end
  end else begin : gen_sender
    always_comb begin
      assume (rst_i || is_owed);
      overflow_of_the_neighbour : assert (has_credit);
      mixing_of_heads_and_bodies : assert (is_framed);
    end
  end
endmodule
`endif
