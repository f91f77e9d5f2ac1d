// Tells what the front flit of each of some queues does in this cycle, and why. Nothing in the router reads it.
module ouro_probe
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Ports  = 4,  // 1 for an injection port, which has only its own output
    parameter int Queues = 6,
    parameter int Port   = 0
) (
    input  logic                enable_i,
    input  logic                four_vcs_i,
    input  output_t             outputs_i[Ports],
    input  logic   [Queues-1:0] occupied_i,
    input  logic   [Queues-1:0] unhindered_i,      // by the tap
    input  logic   [Queues-1:0] deliver_i,
    input  logic   [Queues-1:0] forward_i,
    input  logic   [Queues-1:0] tails_i,
    input  hop_t   [Queues-1:0] hops_i,
    input  logic   [Queues-1:0] has_vc_i,
    input  vc_t    [Queues-1:0] onward_vcs_i,
    input  logic   [Queues-1:0] moves_i,
    input  vc_t                 moves_on_i,
    output probe_t [Queues-1:0] probe_o
);
  function automatic probe_t describe(input int queue);
    hop_t hop = hops_i[queue];
    output_t out = outputs_i[Ports == 1 ? 0 : 32'(hop.port) % Ports];
    probe_t front = '0;
    front.vc_class = hop.vc_class;
    front.tail = tails_i[queue];
    front.deliver = deliver_i[queue];
    front.state = moves_i[queue] ? Moved : unhindered_i[queue] ? Arbitration : Receiver;
    if (forward_i[queue]) begin
      front.forward = 1'b1;
      front.head = !has_vc_i[queue];
      front.port = hop.port;
      if (has_vc_i[queue]) begin
        front.vc = onward_vcs_i[queue];
        if (!out.has_credit[front.vc]) front.state = NoCredit;
      end else if (moves_i[queue]) front.vc = moves_on_i;
      else begin
        front.vc = escape_of(hop.vc_class, four_vcs_i);
        if (unhindered_i[queue] && !has_vc(out, Port, hop.vc_class, four_vcs_i)) front.state = ChannelHeld;
      end
    end
    return front;
  endfunction

  always_comb begin
    probe_o = '0;
    if (enable_i) for (int queue = 0; queue < Queues; queue++) if (occupied_i[queue]) probe_o[queue] = describe(queue);
  end
endmodule
