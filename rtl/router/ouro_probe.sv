// Tells, a cycle later, what the front flit of each of some queues did, and why. Nothing in the router reads it.
module ouro_probe
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Ports  = 4,  // 1 for an injection port, which has only its own output
    parameter int Queues = 6
) (
    input  logic                clk_i,
    input  logic                enable_i,
    input  logic                four_vcs_i,
    input  output_t [Ports-1:0] outputs_i,
    input  logic [Queues-1:0]   occupied_i,
    input  logic [Queues-1:0]   unhindered_i,  // by the tap
    input  logic [Queues-1:0]   deliver_i,
    input  logic [Queues-1:0]   forward_i,
    input  logic [Queues-1:0]   tails_i,
    input  hop_t [Queues-1:0]   hops_i,
    input  logic [Queues-1:0]   has_vc_i,
    input  vc_t [Queues-1:0]    onward_vcs_i,
    input  logic                pop_i,
    input  logic [Queues-1:0]   chosen_i,
    output probe_t [Queues-1:0] probe_o
);
  typedef logic [Ports == 1 ? 0 : $clog2(Ports)-1:0] port_index_t;

  probe_t [Queues-1:0] probe_q;
  assign probe_o = probe_q;

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      probe_q <= '0;
      for (int queue = 0; queue < Queues; queue++) begin
        if (occupied_i[queue]) begin
          probe_q[queue] <= explain(
              '{
                  state: pop_i && chosen_i[queue] ? Moved : unhindered_i[queue] ? Arbitration : Receiver,
                  head: !has_vc_i[queue],
                  tail: tails_i[queue],
                  deliver: deliver_i[queue],
                  forward: forward_i[queue],
                  port: hops_i[queue].port,
                  vc_class: hops_i[queue].vc_class,
                  spare: 1'b0,
                  vc: onward_vcs_i[queue]
              }, outputs_i[port_index_t'(Ports == 1 ? '0 : hops_i[queue].port)], four_vcs_i);
        end
      end
    end
  end

  // Adds what the output has to say. Inlined for every queue, it would double the size of a simulation model.
  // verilator lint_off UNUSEDSIGNAL
  function automatic probe_t explain(input probe_t front, input output_t out, input logic four_vcs);
    // verilator no_inline_task
    probe_t probe_d = front;
    if (!front.forward) {probe_d.head, probe_d.port, probe_d.vc} = '0;
    else if (!front.head) begin
      if (!out.has_credit[front.vc]) probe_d.state = NoCredit;
    end else if (front.state == Moved) probe_d.vc = vc_for(vc_set_t'(out.free), front.vc_class, four_vcs);
    else begin
      probe_d.vc = escape_of(front.vc_class, four_vcs);
      if (front.state == Arbitration && (vc_set_t'(out.free) & vcs_of(front.vc_class, four_vcs)) == '0) begin
        probe_d.state = ChannelHeld;
      end
    end
    return probe_d;
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endmodule
