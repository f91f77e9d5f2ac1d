// Sees to it that every head that waits for one output gets a VC in the end.
//
// Heads take free VCs as they win the link, so one could lose for ever. Each class of each input therefore has its
// turn, from one tick to the next, in which the input shows each of its heads once. If one is of that class and waits
// for this output, the turn goes on until such a head has gone: the first to have come, by the input's order. Meanwhile
// the heads of other inputs are barred whenever that class has a free VC. Quicker turns would overrule the ages.
module ouro_vc_allocator
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Ports = 4,
    parameter int Vcs   = 6,
    parameter int Port  = 0
) (
    input  logic               clk_i,
    input  logic               rst_i,
    input  logic               four_vcs_i,
    input  logic               tick_i,
    input  logic               scans_i,          // inputs show heads
    // verilator lint_off UNUSEDSIGNAL
    input  offer_t [Ports-1:0] offers_i,
    input  flit_t              injected_i,       // stands in the place of input `Port`
    input  flit_t              on_link_i,
    // verilator lint_on UNUSEDSIGNAL
    input  logic   [Ports-1:0] sender_i,         // of that flit
    input  logic   [Vcs-1:0]   free_i,
    input  logic   [Vcs-1:0]   frees_i,          // from the next cycle
    input  logic   [Ports-1:0] outside_burst_i,  // in the next cycle
    output logic   [Ports-1:0] barred_o
);
  typedef logic [$clog2(Ports)-1:0] port_index_t;
  typedef enum logic [1:0] {Looking, Reserved, Served} phase_e;
  typedef struct packed {
    logic [Ports-1:0] inputs;  // one-hot
    class_e           vc_class;
    phase_e           phase;
  } turn_t;

  turn_t turn_q;
  logic [Ports-1:0] barred_q;
  assign barred_o = barred_q;

  always_ff @(posedge clk_i) begin
    barred_q <= outside_burst_i;
    if (turn_q.phase == Reserved) begin
      if ((vc_set_t'(free_i | frees_i) & vcs_of(turn_q.vc_class, four_vcs_i)) != '0) barred_q <= ~turn_q.inputs;
    end

    if (scans_i || tick_i || on_link_i.head) begin : take_turns
      turn_t turn_d;
      logic finds;
      turn_d = turn_q;
      if (scans_i && turn_q.phase == Looking) begin
        finds = turn_q.inputs[Port] && injected_i.head && injected_i.vc_class == turn_q.vc_class;
        for (int port = 0; port < Ports; port++) begin
          finds |= port != Port && turn_q.inputs[port] && offers_i[port].shows
                   && port_index_t'(offers_i[port].shown.port) == port_index_t'(Port)
                   && offers_i[port].shown.vc_class == turn_q.vc_class;
        end
        if (finds) turn_d.phase = Reserved;
      end
      if (on_link_i.head && on_link_i.vc_class == turn_q.vc_class && (sender_i & turn_q.inputs) != '0) begin
        turn_d.phase = Served;
      end
      if (tick_i && turn_q.phase != Reserved) begin
        turn_d.phase    = Looking;
        turn_d.vc_class = class_e'(turn_q.vc_class + 1'b1);
        if (turn_q.vc_class == Q) turn_d.inputs = {turn_q.inputs[Ports-2:0], turn_q.inputs[Ports-1]};
      end
      turn_q <= turn_d;
    end
    if (rst_i) turn_q <= '{inputs: 1, vc_class: U0, phase: Looking};
  end

  one_input_has_the_turn :
  assert property (@(posedge clk_i) disable iff (rst_i) $onehot(turn_q.inputs));
endmodule
