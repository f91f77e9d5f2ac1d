// Sees to it that every head that waits for one output gets a VC in the end.
//
// Heads take free VCs as they win the link, so one could lose for ever. Each class of each input therefore has its
// turn. If such a head waits, then whenever its class has a free VC the heads of all other inputs are barred, until
// one has gone: the first to have come, by its input's order.
// A turn that nobody uses ends with the next head or tick.
module ouro_vc_allocator
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Ports = 4,
    parameter int Vcs   = 6,
    parameter int Port  = 0
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             four_vcs_i,
    input  logic             tick_i,
    // The flit on the link, and who sent it.
    input  logic             sent_head_i,
    input  class_e           sent_class_i,
    input  logic [Ports-1:0] sender_i,
    // The queues. No route turns back, so the injection port stands in the place of input port `Port`.
    input  logic [Vcs-1:0]   waiting_i[Ports],
    input  hop_t [Vcs-1:0]   hops_i[Ports],
    input  logic             injector_waiting_i,
    input  class_e           injector_class_i,
    input  logic [Vcs-1:0]   free_i,              // in this cycle or the next
    input  logic [Ports-1:0] outside_burst_i,     // in the next
    output logic [Ports-1:0] barred_o
);
  typedef logic [$clog2(Ports)-1:0] port_index_t;

  logic [Ports-1:0] input_q;  // one-hot
  class_e class_q;
  logic is_used_q;
  logic [Ports-1:0] barred_q;
  assign barred_o = barred_q;

  always_ff @(posedge clk_i) begin
    barred_q <= outside_burst_i;
    if (is_used_q && (vc_set_t'(free_i) & vcs_of(class_q, four_vcs_i)) != '0) barred_q <= ~input_q;
  end

  always_ff @(posedge clk_i) begin
    if (sent_head_i || tick_i) begin : look
      logic waits, was_served;
      waits = input_q[Port] && injector_waiting_i && injector_class_i == class_q;
      for (int port = 0; port < Ports; port++) begin
        if (port != Port && input_q[port] && waiting_i[port] != '0) begin
          for (int vc = 0; vc < Vcs; vc++) begin
            waits |= waiting_i[port][vc] && port_index_t'(hops_i[port][vc].port) == port_index_t'(Port)
                     && hops_i[port][vc].vc_class == class_q;
          end
        end
      end
      was_served = sent_head_i && sent_class_i == class_q && (sender_i & input_q) != '0;

      is_used_q <= waits && !was_served;
      if (!waits || was_served) begin
        class_q <= class_e'(class_q + 1'b1);
        if (class_q == Q) input_q <= {input_q[Ports-2:0], input_q[Ports-1]};
      end
    end
    if (rst_i) begin
      input_q   <= 1;
      class_q   <= U0;
      is_used_q <= 1'b0;
    end
  end

  favours_one_input :
  assert property (@(posedge clk_i) disable iff (rst_i) $onehot(input_q));
endmodule
