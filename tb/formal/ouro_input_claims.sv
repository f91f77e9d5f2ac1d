// An input port's buffers and routes agree with what has crossed its link.
module ouro_input_claims
  import ouro_pkg::*;
  import ouro_router_pkg::*;
  import ouro_proof_pkg::*;
#(
    parameter int Ports = 4,
    parameter int Depth = 8,
    parameter int Vcs   = 6,
    parameter int Port  = 0
) (
    output credits_t [Vcs-1:0] held_o  // flits in each buffer
);
  typedef logic [$clog2(Depth)-1:0] slot_t;

  function automatic logic leads_on(input hop_t hop);
    return hop.port < Ports && hop.port != Port;
  endfunction

  flit_t flit;
  credit_t credit;
  route_t route;
  assign flit   = `ROUTER.link_i[Port].flit;
  assign credit = `ROUTER.link_o[Port].credit;
  assign route  = `IN(Port).route;

  channel_t [Vcs-1:0] channels;
  logic has_room, is_in_place, credit_is_due;
  ouro_link_rules #(Vcs) rules (flit, credit, channels, has_room, is_in_place, credit_is_due);

  the_neighbour_obeys : `GIVEN(has_room && is_in_place);
  no_route_turns_back : `GIVEN(!route.forward || leads_on(route.hop));
  credits_return_only_for_flits : `CLAIM(credit_is_due);

  for (genvar vc = 0; vc < Vcs; vc++) begin : gen_vc
    logic arrives, passing, forward, goes_on, has_vc, unrouted;
    credits_t held;
    assign arrives    = flit.valid && flit.vc == vc;
    assign passing    = `IN(Port).passing[vc];
    assign forward    = `IN(Port).routes.forward_q[vc];
    assign goes_on    = `IN(Port).routes.goes_on_q[vc];
    assign has_vc     = `IN(Port).routes.has_vc_q[vc];
    assign unrouted   = `IN(Port).routes.unrouted_q[vc];
    assign held       = channels[vc].unpaid - credits_t'(credit.valid && credit.vc == vc);
    assign held_o[vc] = held;

    a_next_routing_flit_leads_on : `GIVEN(!(arrives && !flit.head && unrouted) || route.forward);

    overflow_never_fills_a_buffer : `CLAIM(!arrives || held < Depth);
    credits_count_the_flits_held :
    `CLAIM(`IN(Port).occupied[vc] == (held != '0) && `IN(Port).buffers.has_tail_q[vc] == !channels[vc].in_packet
           && (passing ? slot_t'(`IN(Port).buffers.back_q[vc] + 1'b1 - `IN(Port).buffers.left_q[vc]) == slot_t'(held)
                       : `IN(Port).buffers.left_q[vc] == '0));
    mixing_keeps_the_kind : `CLAIM(!passing || `IN(Port).multicast[vc] == channels[vc].multicast);
    mixing_keeps_the_route :
    `CLAIM(!passing || (has_vc <= forward && forward <= goes_on && (!has_vc || `IN(Port).onward_vcs[vc] < Vcs)
                        && (goes_on || `IN(Port).routes.deliver_q[vc] || channels[vc].multicast)
                        && (forward == goes_on || channels[vc].multicast)
                        && (unrouted ? channels[vc].multicast && goes_on && !has_vc && held == credits_t'(!forward)
                                     : !goes_on || leads_on(`IN(Port).hops[vc]))));
  end
endmodule
