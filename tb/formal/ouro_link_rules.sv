// The protocol of one direction of a link. The proofs assume it of the neighbours, and show it of the router.
module ouro_link_rules
  import ouro_pkg::*;
  import ouro_proof_pkg::*;
#(
    parameter int Vcs = 6
) (
    input  flit_t              flit_i,
    input  credit_t            credit_i,
    output channel_t [Vcs-1:0] channels_o,
    output logic               has_room_o,      // the flit has a credit
    output logic               is_in_place_o,   // it starts a packet on an empty VC, or goes on with that VC's packet
    output logic               credit_is_due_o  // for a flit that crossed in an earlier cycle
);
  channel_t [Vcs-1:0] channels_q;
  assign channels_o = channels_q;

  always_comb begin
    has_room_o      = !flit_i.valid;
    is_in_place_o   = flit_i == '0;
    credit_is_due_o = credit_i == '0;
    for (int vc = 0; vc < Vcs; vc++) begin
      if (flit_i.valid && flit_i.vc == vc) begin
        has_room_o = channels_q[vc].unpaid < `ROUTER.credits_i;
        if (flit_i.head) is_in_place_o = !channels_q[vc].in_packet && channels_q[vc].unpaid == '0;
        else is_in_place_o = channels_q[vc].in_packet && channels_q[vc].multicast == flit_i.multicast;
      end
      if (credit_i.valid && credit_i.vc == vc) credit_is_due_o = channels_q[vc].unpaid != '0;
    end
  end

  for (genvar vc = 0; vc < Vcs; vc++) begin : gen_vc
    logic crosses, returns;
    assign crosses = flit_i.valid && flit_i.vc == vc;
    assign returns = credit_i.valid && credit_i.vc == vc;
    always_ff @(posedge `ROUTER.clk_i) begin
      channels_q[vc].unpaid <= channels_q[vc].unpaid + credits_t'(crosses) - credits_t'(returns);
      if (crosses) {channels_q[vc].in_packet, channels_q[vc].multicast} <= {!flit_i.tail, flit_i.multicast};
      if (`ROUTER.rst_i) channels_q[vc] <= '0;
    end

    overflow_is_within_the_credits : `CLAIM(channels_q[vc].unpaid <= `ROUTER.credits_i);
  end
endmodule
