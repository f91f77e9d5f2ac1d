// Tells which VCs of an input have a front flit that can move: the tap will take it if it is delivered here, and if it
// goes on, its output has a credit for it or, for a head, a free VC of its class.
module ouro_readiness
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Ports     = 4,
    parameter int Vcs       = 6,
    parameter int HopCycles = 2,
    parameter int Port      = 0
) (
    input  logic                four_vcs_i,
    input  output_t [Ports-1:0] outputs_i,
    // By VC.
    input  logic [Vcs-1:0]      occupied_i,
    input  logic [Vcs-1:0]      deliver_i,
    input  logic [Vcs-1:0]      tap_ready_i,
    input  logic [Vcs-1:0]      tap_ready_next_i,  // for an input that chooses a cycle ahead
    input  logic [Vcs-1:0]      waits_for_tap_i,
    input  logic [Vcs-1:0]      forward_i,
    input  hop_t [Vcs-1:0]      hops_i,
    input  logic [Vcs-1:0]      has_vc_i,
    input  vc_t [Vcs-1:0]       onward_vcs_i,
    output logic [Vcs-1:0]      unhindered_o,     // by the tap
    output logic [Vcs-1:0]      waiting_o,        // a head that lacks only a VC
    output logic [Vcs-1:0]      can_move_o
);
  typedef logic [$clog2(Ports)-1:0] port_index_t;

  // verilator lint_off UNUSEDSIGNAL
  function automatic logic has_room(input output_t out, input vc_t vc);
    // A plain index would make a multiplexer for eight VCs.
    logic has_credit = Vcs > 4 && vc[2] ? out.has_credit[{2'b10, vc[0]}] : out.has_credit[{1'b0, vc[1:0]}];
    return has_credit && !out.bodies_barred[Port];
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  class_set_t [Ports-1:0] open_classes;
  logic [Vcs-1:0] unhindered;
  always_comb begin
    {can_move_o, waiting_o, unhindered_o} = '0;
    {open_classes, unhindered} = 'x;
    if (occupied_i != '0) begin
      unhindered_o = occupied_i & ~waits_for_tap_i & (tap_ready_i | ~deliver_i);
      waiting_o    = occupied_i & ~waits_for_tap_i & forward_i & ~has_vc_i;
      if (waiting_o != '0) begin
        for (int port = 0; port < Ports; port++) begin
          open_classes[port] = classes_with_vc(vc_set_t'(outputs_i[port].free), four_vcs_i);
          if (HopCycles > 2) open_classes[port] &= ~outputs_i[port].classes_barred;
          if (outputs_i[port].heads_barred[Port]) open_classes[port] = '0;
        end
      end
      unhindered = HopCycles == 2 ? unhindered_o : occupied_i & ~waits_for_tap_i & (tap_ready_next_i | ~deliver_i);
      can_move_o = unhindered & ~forward_i;
      for (int vc = 0; vc < Vcs; vc++) begin
        if (unhindered[vc] && forward_i[vc]) begin
          can_move_o[vc] = 1'bx;
          for (int port = 0; port < Ports; port++) begin
            if (port != Port && port_index_t'(hops_i[vc].port) == port_index_t'(port)) begin
              if (has_vc_i[vc]) can_move_o[vc] = has_room(outputs_i[port], onward_vcs_i[vc]);
              else can_move_o[vc] = open_classes[port][hops_i[vc].vc_class];
            end
          end
        end
      end
    end
  end
endmodule
