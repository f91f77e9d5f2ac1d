// Describes the front flits of one port's queues, and claims that a head that waits keeps its place and its age.
module ouro_heads
  import ouro_pkg::*;
  import ouro_router_pkg::*;
  import ouro_proof_pkg::*;
#(
    parameter int Vcs       = 6,
    parameter int HopCycles = 2,
    parameter int Port      = 0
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

  detour_t [Vcs-1:0] detours;
  logic [Vcs-1:0] overtaken;
  if (HopCycles == 2) begin : gen_at_once
    assign {detours, overtaken} = '0;
  end else begin : gen_ahead
    logic [Vcs-1:0] chosen, unfailed;
    assign chosen   = `IN(Port).chosen;
    assign unfailed = `IN(Port).gen_ahead.choice.unfailed_q;
    always_comb begin
      {detours, overtaken} = '0;
      for (int vc = 0; vc < Vcs; vc++) begin
        detours[vc].is_left_out = !unfailed[vc];
        detours[vc].is_passed   = unfailed[vc] && !chosen[vc] && (chosen & ahead[vc]) == '0;
        for (int other = 0; other < Vcs; other++) begin
          detours[vc].unfailed += $bits(detours[vc].unfailed)'(unfailed[other]);
          overtaken[vc] |= ahead[other][vc] && `IN(Port).waiting[other] && `IN(Port).hops[other] == `IN(Port).hops[vc]
                           && (chosen[other] || (unfailed[other] && !unfailed[vc]));
        end
      end
    end
    logic [Vcs-1:0] unheld;
    assign unheld = `IN(Port).occupied & ~`IN(Port).tap_order.follows_q;
    mixing_chooses_a_flit :
    `CLAIM((chosen & ~(unheld & unfailed)) == '0 && (unfailed == '1 || (unfailed & ~unheld) == '0));
    starvation_knows_no_burst : `CLAIM(`OUT(Port).bodies_barred_q == '0);
  end

  for (genvar vc = 0; vc < Vcs; vc++) begin : gen_vc
    head_t head;
    always_comb begin
      head        = '0;
      head.waits  = `IN(Port).waiting[vc];
      head.in_line = !overtaken[vc];
      head.leaves = `IN(Port).pop && `IN(Port).chosen[vc];
      head.hop    = `IN(Port).hops[vc];
      head.oldest = `IN(Port).oldest;
      head.detour = detours[vc];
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
          in_line: 1'b1,
          leaves: `ROUTER.inject_ready_o[Port],
          hop: '{port: port_t'(Port), vc_class: `OUT(Port).injector.class_q},
          age: `OUT(Port).injector.age_q,
          oldest: `OUT(Port).injector.age_q,
          ahead: '0,
          detour: '0
      };
endmodule
