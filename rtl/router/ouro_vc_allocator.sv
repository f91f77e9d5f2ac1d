// Sees to it that every head that waits for one output gets a VC in the end.
//
// Heads take free VCs as they win the link, so one could lose for ever. Each class of each input therefore has its
// turn, from one tick to the next, in which the input shows each of its heads once. If one is of that class and waits
// for this output, the turn goes on until that input has taken one of the class's VCs. Meanwhile the heads of other
// inputs are barred whenever one of those is free. Quicker turns would overrule the ages.
//
// A class may be waiting for a packet that waits for another class's turn. So a turn that gets no VC for long is
// parked, and its escape is withheld from everyone until the other classes have had their turns, which are then short.
//
// An input that chooses a cycle ahead may offer a later head, of another class, just as the VC falls free. There the
// other classes are barred too, and only a head of the turn's class ends it.
module ouro_vc_allocator
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Ports     = 4,
    parameter int Vcs       = 6,
    parameter int HopCycles = 2,
    parameter int Port      = 0
) (
    input  logic               clk_i,
    input  logic               rst_i,
    input  logic               four_vcs_i,
    input  logic               tick_i,
    input  logic               parks_i,          // at this tick
    input  logic               scans_i,          // inputs show heads
    // verilator lint_off UNUSEDSIGNAL
    input  offer_t [Ports-1:0] offers_i,
    input  flit_t              injected_i,       // stands in the place of input `Port`
    input  flit_t              on_link_i,
    // verilator lint_on UNUSEDSIGNAL
    input  logic [Ports-1:0]   sender_i,         // of that flit
    input  logic [Vcs-1:0]     free_i,
    input  logic [Vcs-1:0]     frees_i,          // from the next cycle
    input  logic [Ports-1:0]   outside_burst_i,  // in the next cycle
    output logic [Ports-1:0]   barred_o,
    output class_set_t         classes_o,        // that are barred
    output logic [Vcs-1:0]     withheld_o
);
  typedef logic [$clog2(Ports)-1:0] port_index_t;
  typedef logic [Ports-1:0] input_t;  // one-hot

  class_e class_q;
  phase_e phase_q;
  input_t [Classes-1:0] inputs_q;  // whose turn it is in this class, and in those that follow
  class_set_t parked_q;
  logic [Ports-1:0] barred_q;
  class_set_t classes_barred_q;
  assign barred_o  = barred_q;
  assign classes_o = HopCycles == 2 ? '0 : classes_barred_q;

  always_comb begin
    withheld_o = '0;
    if (parked_q != '0) begin
      for (int c = 0; c < Classes; c++) withheld_o |= Vcs'(parked_q[c]) << escape_of(class_e'(c), four_vcs_i);
    end
  end

  always_ff @(posedge clk_i) begin : take_turns
    logic has_vc;
    has_vc = 1'b0;
    if (phase_q == Reserved) has_vc = ((vc_set_t'(free_i) | vc_set_t'(frees_i)) & vcs_of(class_q, four_vcs_i)) != '0;
    barred_q <= has_vc ? ~inputs_q[0] : outside_burst_i;
    if (HopCycles > 2) begin
      classes_barred_q <= has_vc ? ~(class_set_t'(1) << class_q) : '0;
      // The inputs need a cycle to choose a head, in which the injection port would take every VC that falls free.
      if (!has_vc && frees_i != '0) begin
        barred_q[Port] <= (classes_with_vc(vc_set_t'(frees_i), four_vcs_i)
                           & ~classes_with_vc(vc_set_t'(free_i), four_vcs_i)) != '0;
      end
    end

    if (scans_i || tick_i || on_link_i.head) begin : advance
      phase_e phase;
      logic finds;
      input_t next;
      phase = phase_q;
      if (scans_i && phase_q == Looking) begin
        finds = inputs_q[0][Port] && injected_i.head && injected_i.vc_class == class_q;
        for (int port = 0; port < Ports; port++) begin
          finds |= port != Port && inputs_q[0][port] && offers_i[port].shows
                   && port_index_t'(offers_i[port].shown.port) == port_index_t'(Port)
                   && offers_i[port].shown.vc_class == class_q;
        end
        if (finds) begin
          phase = Reserved;
          parked_q[class_q] <= 1'b0;
        end
      end
      if (on_link_i.head && (sender_i & inputs_q[0]) != '0) begin
        if (HopCycles == 2 && (vcs_of(class_q, four_vcs_i) & vc_set_t'(1) << on_link_i.vc) != '0) phase = Served;
        if (HopCycles > 2 && on_link_i.vc_class == class_q) phase = Served;
      end
      phase_q <= phase;
      if (tick_i && (phase != Reserved || (!has_vc && (parks_i || parked_q != '0)))) begin
        phase_q <= Looking;
        class_q <= class_e'(class_q + 1'b1);
        parked_q[class_q] <= phase == Reserved;
        next = phase == Reserved ? inputs_q[0] : {inputs_q[0][Ports-2:0], inputs_q[0][Ports-1]};
        inputs_q <= {next, inputs_q[Classes-1:1]};
      end
    end
    if (rst_i) begin
      {class_q, phase_q} <= {U0, Looking};
      inputs_q <= {Classes{input_t'(1)}};
      parked_q <= '0;
    end
  end

  one_input_has_the_turn :
  assert property (@(posedge clk_i) disable iff (rst_i) $onehot(inputs_q[0]));
endmodule
