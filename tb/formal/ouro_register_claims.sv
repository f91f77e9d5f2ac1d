// Registers on a link keep its protocol. So what each router assumes of its neighbour holds through them too.
module ouro_register_claims
  import ouro_pkg::*;
  import ouro_proof_pkg::*;
#(
    parameter int FlitBits   = 32,
    parameter int Vcs        = 6,
    parameter int LinkCycles = 1
) (
    input flit_t               sent_i,
    input logic [FlitBits-1:0] data_i,
    input credit_t             returned_i
);
  // Port 0 carries the flits, and port 1 their credits the other way.
  ouro_link_registers #(2, FlitBits, LinkCycles) registers (
      .clk_i      (`ROUTER.clk_i),
      .rst_i      (`ROUTER.rst_i),
      .cycles_i   (link_cycles_t'(LinkCycles)),
      .link_i     ({link_t'{credit: returned_i, flit: '0}, link_t'{credit: '0, flit: sent_i}}),
      .link_data_i({data_i, data_i}),
      .link_o     (),
      .link_data_o(),
      .idle_o     ()
  );

  // By place along the link, from the sender's end.
  flit_t [LinkCycles:0] flits;
  logic [LinkCycles:0][FlitBits-1:0] data, data_q;
  credit_t [LinkCycles:0] credits;
  channel_t [LinkCycles:0][Vcs-1:0] channels;
  logic [LinkCycles:0] has_room, is_in_place, credit_is_due;
  assign {flits[0], data[0], credits[LinkCycles]} = {sent_i, data_i, returned_i};
  always_ff @(posedge `ROUTER.clk_i) data_q <= data;

  for (genvar place = 0; place <= LinkCycles; place++) begin : gen_place
    ouro_link_rules #(Vcs) rules (
        flits[place], credits[place], channels[place], has_room[place], is_in_place[place], credit_is_due[place]
    );
  end
  both_ends_obey : `GIVEN(has_room[0] && is_in_place[0] && credit_is_due[LinkCycles]);
  overflow_has_room_all_along : `CLAIM(has_room == '1);
  mixing_is_in_place_all_along : `CLAIM(is_in_place == '1);
  credits_are_due_all_along : `CLAIM(credit_is_due == '1);

  for (genvar place = 0; place < LinkCycles; place++) begin : gen_register
    flit_t flit;
    assign flit = registers.links_q[LinkCycles-1-place][0].flit;
    assign {flits[place+1], data[place+1]} = {flit, registers.data_q[LinkCycles-1-place][0]};
    assign credits[place] = registers.links_q[place][1].credit;
    integrity_crosses_a_register : `CLAIM(!flit.valid || data[place+1] == data_q[place]);

    for (genvar vc = 0; vc < Vcs; vc++) begin : gen_vc
      channel_t expected;
      always_comb begin
        expected = channels[place+1][vc];
        if (flit.valid && flit.vc == vc) expected = '{expected.unpaid + 1'b1, !flit.tail, flit.multicast};
        expected.unpaid += credits_t'(credits[place].valid && credits[place].vc == vc);
      end
      credits_add_up_across_a_register : `CLAIM(channels[place][vc] == expected);
    end
  end
endmodule
