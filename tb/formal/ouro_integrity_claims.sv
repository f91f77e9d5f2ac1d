// Follows any one flit through an input's buffer, and each flit from the front of its queue to the router's ports.
module ouro_integrity_claims
  import ouro_pkg::*;
  import ouro_proof_pkg::*;
#(
    parameter int Ports    = 4,
    parameter int FlitBits = 32,
    parameter int Depth    = 8,
    parameter int Vcs      = 6,
    parameter int Port     = 0
) (
    input credits_t [Vcs-1:0] held_i,  // flits in each buffer
    input logic               picks_i  // free: follow the flit that arrives
);
  typedef logic [FlitBits-1:0] data_t;
  typedef logic [$clog2(Depth)-1:0] slot_t;
  typedef logic [$clog2(Vcs)-1:0] vc_index_t;

  // ---- Through the buffer.

  struct packed {
    logic      valid;
    vc_index_t vc;
    credits_t  ahead;  // flits of its VC that came before it, and are still there
    logic      tail;
    data_t     data;
  } followed_q;

  flit_t flit;
  logic [Vcs-1:0] pops;
  slot_t slot;
  assign flit = `ROUTER.link_i[Port].flit;
  assign pops = `IN(Port).pop ? `IN(Port).chosen : '0;
  assign slot = slot_t'(`IN(Port).buffers.left_q[followed_q.vc] + followed_q.ahead);

  always_ff @(posedge `ROUTER.clk_i) begin
    if (followed_q.valid && pops[followed_q.vc]) begin
      followed_q.valid <= followed_q.ahead != '0;
      followed_q.ahead <= followed_q.ahead - 1'b1;
    end
    if (!followed_q.valid && flit.valid && picks_i) begin
      followed_q <= '{1'b1, vc_index_t'(flit.vc), held_i[flit.vc] - pops[flit.vc], flit.tail,
                      `ROUTER.link_data_i[Port]};
    end
    if (`ROUTER.rst_i) followed_q.valid <= 1'b0;
  end

  integrity_keeps_its_place :
  `CLAIM(!followed_q.valid || (followed_q.vc < Vcs && followed_q.ahead < held_i[followed_q.vc]
         && followed_q.tail == (`IN(Port).buffers.has_tail_q[followed_q.vc]
                                && followed_q.ahead + 1'b1 == held_i[followed_q.vc])));
  integrity_keeps_its_data :
  `CLAIM(!followed_q.valid || `IN(Port).buffers.data_q[{slot, followed_q.vc}] == followed_q.data);
  integrity_offers_it_in_its_turn :
  `CLAIM(!(followed_q.valid && followed_q.ahead == '0 && pops[followed_q.vc])
         || (`IN(Port).front_data == followed_q.data && `IN(Port).tail == followed_q.tail));

  // ---- Through the injection port.

  inject_t injected_q;
  data_t injected_data_q;
  always_ff @(posedge `ROUTER.clk_i) begin
    if (`ROUTER.inject_ready_o[Port]) begin
      {injected_q, injected_data_q} <= {`ROUTER.inject_i[Port], `ROUTER.inject_data_i[Port]};
    end
    if (`ROUTER.rst_i) injected_q.valid <= 1'b0;
  end

  integrity_holds_what_was_injected :
  `CLAIM(injected_q.valid ? `OUT(Port).injector.flit_q == injected_q && `OUT(Port).injector.data_q == injected_data_q
                          : !`OUT(Port).injector.flit_q.valid);

  // ---- To the tap, and to the link.

  typedef struct packed {
    logic  valid;
    logic  tail;
    data_t data;
  } sent_t;
  sent_t tapped_q;
  sent_t [Ports-1:0] sent_q;  // by rival
  credit_t credit_q;

  always_ff @(posedge `ROUTER.clk_i) begin
    tapped_q <= '{!`ROUTER.rst_i && (pops & `IN(Port).deliver) != '0, `IN(Port).tail, `IN(Port).front_data};
    credit_q <= '0;
    for (int vc = 0; vc < Vcs; vc++) if (pops[vc] && !`ROUTER.rst_i) credit_q <= '{1'b1, vc_t'(vc)};
  end

  credits_return_for_each_flit : `CLAIM(`ROUTER.link_o[Port].credit == credit_q);
  integrity_reaches_the_tap :
  `CLAIM(tapped_q.valid ? tapped_q == {`ROUTER.tap_o[Port].valid, `ROUTER.tap_o[Port].tail, `ROUTER.tap_data_o[Port]}
                          && `ROUTER.tap_o[Port].vc == credit_q.vc
                        : `ROUTER.tap_o[Port] == '0);

  logic [Ports-1:0] senders;
  sent_t on_link;
  assign on_link = '{`ROUTER.link_o[Port].flit.valid, `ROUTER.link_o[Port].flit.tail, `ROUTER.link_data_o[Port]};
  for (genvar port = 0; port < Ports; port++) begin : gen_rival
    sent_t sent;
    always_comb begin
      sent = '{1'b0, `IN(port).tail, `IN(port).front_data};
      for (int vc = 0; vc < Vcs; vc++) begin
        sent.valid |= `IN(port).pop && `IN(port).chosen[vc] && `IN(port).forward[vc] && `IN(port).hops[vc].port == Port;
      end
      if (port == Port) sent = '{injected_q.valid && `ROUTER.inject_ready_o[Port], injected_q.tail, injected_data_q};
    end
    always_ff @(posedge `ROUTER.clk_i) sent_q[port] <= `ROUTER.rst_i ? '0 : sent;
    assign senders[port] = sent_q[port].valid;

    integrity_reaches_the_link : `CLAIM(!senders[port] || on_link == sent_q[port]);
  end
  integrity_sends_nothing_else : `CLAIM(on_link.valid ? $onehot(senders) : senders == '0);
endmodule
