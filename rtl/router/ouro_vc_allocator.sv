// Sees to it that every head that waits for one output gets a VC in the end.
//
// Heads take free VCs as they win the link, so one could lose for ever. A pointer therefore goes round all queues, a
// step for each head that passes and each tick. Where it finds a waiting head it stays, and reserves that head's escape
// VC for its input, whose own order does the rest.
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
    input  logic             sent_head_i,         // in the last cycle
    input  logic             sent_injected_i,
    // The queues. No route turns back, so the injection port stands in the place of input port `Port`.
    input  logic [Vcs-1:0]   waiting_i[Ports],
    input  hop_t [Vcs-1:0]   hops_i[Ports],
    input  logic             injector_waiting_i,
    input  class_e           injector_class_i,
    output vc_set_t          reserved_o,
    output logic [Ports-1:0] favoured_o
);
  typedef logic [$clog2(Ports)-1:0] port_index_t;
  typedef logic [$clog2(Vcs)-1:0] vc_index_t;

  logic [Ports-1:0] input_q;  // one-hot
  vc_index_t vc_q;
  vc_set_t reserved_q;
  assign reserved_o = reserved_q;
  assign favoured_o = input_q;

  always_ff @(posedge clk_i) begin
    if (sent_head_i || tick_i) begin : look
      logic finds;
      class_e vc_class;
      // An injection port that has just been served may already hold the next head.
      finds    = injector_waiting_i && !sent_injected_i;
      vc_class = injector_class_i;
      for (int port = 0; port < Ports; port++) begin
        if (port != Port && input_q[port]) begin
          finds    = waiting_i[port][vc_q] && port_index_t'(hops_i[port][vc_q].port) == port_index_t'(Port);
          vc_class = hops_i[port][vc_q].vc_class;
        end
      end

      reserved_q <= vc_set_t'(finds) << escape_of(vc_class, four_vcs_i);
      if (!finds) begin
        vc_q <= vc_q + 1'b1;
        if (input_q[Port] || vc_q == vc_index_t'(four_vcs_i ? 3 : Vcs - 1)) begin
          vc_q    <= '0;
          input_q <= {input_q[Ports-2:0], input_q[Ports-1]};
        end
      end
    end
    if (rst_i) {input_q, vc_q, reserved_q} <= {Ports'(1), vc_index_t'(0), vc_set_t'(0)};
  end

  points_at_one_input :
  assert property (@(posedge clk_i) disable iff (rst_i) $onehot(input_q));
endmodule
