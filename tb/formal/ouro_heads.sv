// Describes the front flits of one port's queues, and claims that a head that waits keeps its place and its age.
module ouro_heads
  import ouro_pkg::*;
  import ouro_router_pkg::*;
  import ouro_proof_pkg::*;
#(
    parameter int Vcs  = 6,
    parameter int Port = 0
) (
    output head_t [Vcs-1:0] buffered_o,
    output head_t           injected_o
);
  logic [Vcs-1:0][Vcs-1:0] ahead;
  ouro_order_claims #(Vcs) order (`IN(Port).arbiter.ahead_q, ahead);

  shares_t shares;
  always_comb begin
    shares = '0;
    for (int vc = 0; vc < Vcs; vc++) begin
      // A VC goes to the back one cycle after its last flit of a turn, and may send another meanwhile.
      if (`IN(Port).passing[vc]) shares[vc] = `IN(Port).renews[vc] ? 1 : TurnFlits + 1 - `IN(Port).buffers.left_q[vc];
    end
  end

  for (genvar vc = 0; vc < Vcs; vc++) begin : gen_vc
    head_t head;
    always_comb begin
      head        = '0;
      head.waits  = `IN(Port).waiting[vc];
      head.leaves = `IN(Port).pop && `IN(Port).chosen[vc];
      head.hop    = `IN(Port).hops[vc];
      head.oldest = `IN(Port).oldest;
      for (int b = 0; b < $bits(age_t); b++) head.age[b] = `IN(Port).ages.bits_q[b][vc];
      for (int other = 0; other < Vcs; other++) if (ahead[vc][other]) head.ahead[other] = shares[other];
    end
    assign buffered_o[vc] = head;

    // Before its head leaves, a packet has at most dropped a routing flit that is not its last.
    logic is_before_head, forward;
    routing_t first;
    assign is_before_head = `IN(Port).passing[vc] && `IN(Port).routes.goes_on_q[vc] && !`IN(Port).has_onward_vc[vc];
    assign forward        = `IN(Port).forward[vc];
    assign first          = routing_t'(`IN(Port).buffers.data_q[vc]);
    starvation_spares_a_head :
    `CLAIM(!is_before_head || (!`IN(Port).renews[vc] && !`IN(Port).deliver[vc]
                               && `IN(Port).buffers.left_q[vc] <= forward
                               && (forward || (`IN(Port).occupied[vc] && !first.last))));
  end
  starvation_renews_what_has_left : `CLAIM(!`IN(Port).ended_turn_q || `IN(Port).credit_q.valid);

  assign injected_o = '{
          waits: `OUT(Port).injector.flit_q.valid && !`OUT(Port).injector.has_vc_q,
          leaves: `ROUTER.inject_ready_o[Port],
          hop: '{port: port_t'(Port), vc_class: `OUT(Port).injector.class_q},
          age: `OUT(Port).injector.age_q,
          oldest: `OUT(Port).injector.age_q,
          ahead: '0
      };
endmodule
