// Remembers where the packet in each VC of an input goes, and how far it has got.
//
// The router that serves the last destination of a worm's first routing flit drops that flit, and routes by the next.
module ouro_vc_routes
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Vcs = 6
) (
    input  logic           clk_i,
    input  logic           rst_i,
    // The flit that arrives.
    // verilator lint_off UNUSEDSIGNAL
    input  flit_t          arriving_i,
    // verilator lint_on UNUSEDSIGNAL
    input  route_t         route_i,
    input  logic           arriving_is_last_i,  // if it is a routing flit
    // The flit that is offered, and leaves with `pop_i`.
    input  logic           pop_i,
    input  logic [Vcs-1:0] leaving_i,           // one-hot
    input  vc_t            leaves_on_i,
    input  logic           leaving_is_last_i,
    // Of the flit at the front of each VC that is occupied.
    output logic [Vcs-1:0] multicast_o,
    output logic [Vcs-1:0] deliver_o,
    output logic [Vcs-1:0] forward_o,
    output hop_t [Vcs-1:0] hops_o,
    output logic [Vcs-1:0] has_vc_o,            // the head has left
    output vc_t [Vcs-1:0]  onward_vcs_o         // and took this VC
);
  logic [Vcs-1:0] multicast_q, deliver_q, forward_q, has_vc_q;
  logic [Vcs-1:0] in_routing_q;  // the front flit is a routing flit, which is never delivered
  logic [Vcs-1:0] goes_on_q;  // flits are forwarded, once the first has left
  logic [Vcs-1:0] unrouted_q;  // the next flit to arrive gives the route
  hop_t [Vcs-1:0] hops_q;
  vc_t [Vcs-1:0] onward_vcs_q;

  assign multicast_o  = multicast_q;
  assign deliver_o    = deliver_q & ~in_routing_q;
  assign forward_o    = forward_q;
  assign hops_o       = hops_q;
  assign has_vc_o     = has_vc_q;
  assign onward_vcs_o = onward_vcs_q;

  always_ff @(posedge clk_i) begin
    // A head notes its VC whenever it is offered, so this need not wait for the late `pop_i`.
    if ((leaving_i & ~has_vc_q) != '0) begin
      for (int vc = 0; vc < Vcs; vc++) if (leaving_i[vc] && !has_vc_q[vc]) onward_vcs_q[vc] <= leaves_on_i;
    end
    if (pop_i) begin
      forward_q <= forward_q | (goes_on_q & leaving_i);
      has_vc_q  <= has_vc_q | (forward_q & leaving_i);
      if (leaving_is_last_i) in_routing_q <= in_routing_q & ~leaving_i;
    end
    if (arriving_i.head || arriving_i.multicast) begin : arrive
      logic drops_first;
      drops_first = arriving_i.multicast && !route_i.forward && !arriving_is_last_i;
      for (int vc = 0; vc < Vcs; vc++) begin
        if (arriving_i.vc == vc_t'(vc)) begin
          if (arriving_i.head || unrouted_q[vc]) hops_q[vc] <= route_i.hop;
          unrouted_q[vc] <= arriving_i.head && drops_first;
          if (arriving_i.head) begin
            multicast_q[vc]  <= arriving_i.multicast;
            in_routing_q[vc] <= arriving_i.multicast;
            deliver_q[vc]    <= route_i.deliver;
            forward_q[vc]    <= route_i.forward;
            goes_on_q[vc]    <= route_i.forward || drops_first;
            has_vc_q[vc]     <= 1'b0;
          end
        end
      end
    end
  end

  only_a_worm_drops_a_flit :
  assert property (@(posedge clk_i) disable iff (rst_i)
                   !pop_i || (leaving_i & (forward_q | deliver_q | multicast_q)) != '0);
endmodule
