// An output port obeys the protocol of its link, and one queue at most holds each of its VCs.
module ouro_output_claims
  import ouro_pkg::*;
  import ouro_router_pkg::*;
  import ouro_proof_pkg::*;
#(
    parameter int Ports = 4,
    parameter int Vcs   = 6,
    parameter int Port  = 0
);
  flit_t flit;
  credit_t credit;
  assign flit   = `ROUTER.link_o[Port].flit;
  assign credit = `ROUTER.link_i[Port].credit;

  channel_t [Vcs-1:0] channels;
  logic has_room, is_in_place, credit_is_due;
  ouro_link_rules #(Vcs) rules (flit, credit, channels, has_room, is_in_place, credit_is_due);

  the_neighbour_obeys : `GIVEN(credit_is_due);
  overflow_never_lacks_a_credit : `CLAIM(has_room);
  mixing_keeps_packets_apart : `CLAIM(is_in_place);
  mixing_stays_in_its_class :
  `CLAIM(!flit.head || (vcs_of(flit.vc_class, `ROUTER.four_vcs_q) & vc_set_t'(1) << flit.vc) != '0);

  inject_t injected;  // the last flit that the injection port took
  assign injected = `OUT(Port).injector.flit_q;
  a_packet_is_of_one_kind :
  `GIVEN(!`ROUTER.inject_i[Port].valid || injected.tail || `ROUTER.inject_i[Port].multicast == injected.multicast);
  mixing_follows_the_injector :
  `CLAIM((injected.valid || `OUT(Port).injector.has_vc_q == !injected.tail)
         && (!`OUT(Port).injector.has_vc_q || `OUT(Port).injector.vc_q < Vcs)
         && (injected.tail || !injected.multicast || `OUT(Port).injector.class_q inside {P, Q}));

  for (genvar vc = 0; vc < Vcs; vc++) begin : gen_vc
    // With the flit that is on the link now.
    channel_t channel;
    logic is_empty;
    always_comb begin
      channel = channels[vc];
      if (flit.valid && flit.vc == vc) channel = '{channel.unpaid + 1'b1, !flit.tail, flit.multicast};
      is_empty = channel.unpaid == '0 && !channel.in_packet;
    end

    credits_t used;
    logic free, kept;
    assign used = credits_t'(`OUT(Port).link.credits.used_q[vc]);
    assign free = `OUT(Port).link.credits.free_q[vc];
    assign kept = `OUT(Port).link.credits.kept_q[vc];
    credits_add_up :
    `CLAIM(used == (is_empty ? 1 : channel.unpaid) && `OUT(Port).has_credit[vc] == (used < `ROUTER.credits_i));
    credits_tell_an_empty_vc :
    `CLAIM((free || kept) == is_empty && !(free && kept)
           && ((channels[vc].unpaid == '0 && !channels[vc].in_packet)
               || `OUT(Port).link.credits.in_packet_q[vc] == channels[vc].in_packet));

    logic [Ports-1:0][Vcs-1:0] holders, worms;
    for (genvar port = 0; port < Ports; port++) begin : gen_rival
      if (port == Port) begin : gen_injector
        assign holders[port] = Vcs'(`OUT(Port).injector.has_vc_q && `OUT(Port).injector.vc_q == vc);
        assign worms[port]   = Vcs'(injected.multicast);
      end else begin : gen_input
        for (genvar from = 0; from < Vcs; from++) begin : gen_queue
          assign holders[port][from] = `IN(port).passing[from] && `IN(port).has_onward_vc[from]
                                       && `IN(port).hops[from].port == Port && `IN(port).onward_vcs[from] == vc;
        end
        assign worms[port] = `IN(port).multicast;
      end
    end
    mixing_has_one_holder : `CLAIM(channel.in_packet ? $onehot(holders) : holders == '0);
    mixing_knows_the_holder : `CLAIM((holders & (channel.multicast ? ~worms : worms)) == '0);
  end
endmodule
