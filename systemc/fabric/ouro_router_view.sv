// A router's ports as a waveform should show them: by port, with kinds, VCs and states as words.
//
// Add this file to the sources of a traced model, and every ouro_router in it gains a scope `view`. It reads only the
// router's ports, so GTKWave save files that name its signals survive any change inside the router.

// Nothing but the waveform reads these signals.
// verilator lint_off UNUSEDSIGNAL
// verilator lint_off DECLFILENAME

package ouro_view_pkg;
  // Each has three bits, which the save files rely on.
  typedef enum logic [2:0] {idle, body = 3'b100, tail, head, single} kind_e;  // {valid, head, tail}
  typedef enum logic [2:0] {vc0, vc1, vc2, vc3, vc4, vc5, none} vc_e;
  typedef enum logic [2:0] {u0, u1, p, q, no_class} class_e;
  typedef enum logic [2:0] {x_plus, x_minus, y_plus, y_minus, z_plus, z_minus, node, nowhere} way_e;
  typedef enum logic [2:0] {
    empty        = 3'(ouro_pkg::Empty),
    moved        = 3'(ouro_pkg::Moved),
    channel_held = 3'(ouro_pkg::ChannelHeld),
    no_credit    = 3'(ouro_pkg::NoCredit),
    receiver     = 3'(ouro_pkg::Receiver),
    arbitration  = 3'(ouro_pkg::Arbitration)
  } state_e;

  function automatic vc_e vc_if(input logic valid, input ouro_pkg::vc_t vc);
    return valid ? vc_e'(vc) : none;
  endfunction

  function automatic kind_e kind_if(input logic valid, input logic is_head, input logic is_tail);
    return valid ? kind_e'({1'b1, is_head, is_tail}) : idle;
  endfunction
endpackage

// The flits of one direction of a link, and the same by VC.
module ouro_link_view #(
    parameter int FlitBits = 32
) (
    // verilator tracing_off
    input ouro_pkg::link_t     link_i,
    input logic [FlitBits-1:0] data_i
    // verilator tracing_on
);
  ouro_view_pkg::kind_e kind, vc0, vc1, vc2, vc3, vc4, vc5;
  ouro_view_pkg::vc_e vc, credit;
  ouro_view_pkg::class_e vc_class;
  ouro_pkg::age_t age;
  logic [FlitBits-1:0] data;

  assign kind = ouro_view_pkg::kind_if(link_i.flit.valid, link_i.flit.head, link_i.flit.tail);
  assign vc = ouro_view_pkg::vc_if(link_i.flit.valid, link_i.flit.vc);
  assign vc_class = link_i.flit.valid ? ouro_view_pkg::class_e'({1'b0, link_i.flit.vc_class}) : ouro_view_pkg::no_class;
  assign age = link_i.flit.age;
  assign credit = ouro_view_pkg::vc_if(link_i.credit.valid, link_i.credit.vc);
  assign data = link_i.flit.valid ? data_i : '0;
  assign vc0 = vc == ouro_view_pkg::vc0 ? kind : ouro_view_pkg::idle;
  assign vc1 = vc == ouro_view_pkg::vc1 ? kind : ouro_view_pkg::idle;
  assign vc2 = vc == ouro_view_pkg::vc2 ? kind : ouro_view_pkg::idle;
  assign vc3 = vc == ouro_view_pkg::vc3 ? kind : ouro_view_pkg::idle;
  assign vc4 = vc == ouro_view_pkg::vc4 ? kind : ouro_view_pkg::idle;
  assign vc5 = vc == ouro_view_pkg::vc5 ? kind : ouro_view_pkg::idle;
endmodule

// An injection port or a delivery tap. Neither has a wire for the head, which is the flit after a tail.
module ouro_local_view #(
    parameter int FlitBits = 32
) (
    // verilator tracing_off
    input logic                clk_i,
    input logic                rst_i,
    input logic                valid_i,
    input ouro_pkg::vc_t       vc_i,
    input logic                tail_i,
    input logic                taken_i,
    input logic [FlitBits-1:0] data_i
);
  ouro_pkg::vc_set_t in_packet_q;
  // verilator tracing_on
  ouro_view_pkg::kind_e kind;
  logic [FlitBits-1:0] data;

  always_ff @(posedge clk_i) begin
    if (rst_i) in_packet_q <= '0;
    else if (valid_i && taken_i) in_packet_q[vc_i] <= !tail_i;
  end

  assign kind = ouro_view_pkg::kind_if(valid_i, !in_packet_q[vc_i], tail_i);
  assign data = valid_i ? data_i : '0;
endmodule

// The flit at the front of one queue. The probe is a register, so `moved` shows while that flit is on the next link.
module ouro_queue_view (
    // verilator tracing_off
    input ouro_pkg::probe_t probe_i
    // verilator tracing_on
);
  ouro_view_pkg::state_e state;
  ouro_view_pkg::way_e to;
  ouro_view_pkg::vc_e to_vc;

  assign state = ouro_view_pkg::state_e'(probe_i.state);
  assign to_vc = ouro_view_pkg::vc_if(state != ouro_view_pkg::empty && probe_i.forward, probe_i.vc);
  always_comb begin
    to = ouro_view_pkg::nowhere;
    if (state != ouro_view_pkg::empty && probe_i.deliver) to = ouro_view_pkg::node;
    if (to_vc != ouro_view_pkg::none) to = ouro_view_pkg::way_e'(probe_i.port);
  end
endmodule

module ouro_port_view #(
    parameter int FlitBits = 32,
    parameter int Vcs      = 6
) (
    // verilator tracing_off
    input logic clk_i,
    input logic rst_i,
    input ouro_pkg::link_t in_i, out_i,
    input ouro_pkg::inject_t inject_i,
    input ouro_pkg::tap_t tap_i,
    input logic [FlitBits-1:0] in_data_i, out_data_i, inject_data_i, tap_data_i,
    input ouro_pkg::port_probe_t probe_i,
    // verilator tracing_on
    input logic inject_ready,
    input logic [Vcs-1:0] tap_ready
);
  ouro_view_pkg::vc_e tap_vc;
  assign tap_vc = ouro_view_pkg::vc_if(tap_i.valid, tap_i.vc);

  ouro_link_view #(FlitBits) in (.link_i(in_i), .data_i(in_data_i));
  ouro_link_view #(FlitBits) out (.link_i(out_i), .data_i(out_data_i));
  ouro_local_view #(FlitBits) inject (
      .clk_i, .rst_i, .valid_i(inject_i.valid), .vc_i('0), .tail_i(inject_i.tail), .taken_i(inject_ready),
      .data_i(inject_data_i));
  ouro_local_view #(FlitBits) tap (
      .clk_i, .rst_i, .valid_i(tap_i.valid), .vc_i(tap_i.vc), .tail_i(tap_i.tail), .taken_i(1'b1), .data_i(tap_data_i));
  ouro_queue_view vc0 (.probe_i(probe_i.vcs[0]));
  ouro_queue_view vc1 (.probe_i(probe_i.vcs[1]));
  ouro_queue_view vc2 (.probe_i(probe_i.vcs[2]));
  ouro_queue_view vc3 (.probe_i(probe_i.vcs[3]));
  ouro_queue_view vc4 (.probe_i(probe_i.vcs[4]));
  ouro_queue_view vc5 (.probe_i(probe_i.vcs[5]));
  ouro_queue_view injector (.probe_i(probe_i.injector));
endmodule

module ouro_router_view #(
    parameter int Ports    = 4,
    parameter int FlitBits = 32,
    parameter int Vcs      = 6
) (
    // verilator tracing_off
    input logic clk_i,
    input logic rst_i,
    input ouro_pkg::link_t [Ports-1:0] link_i, link_o,
    input ouro_pkg::inject_t [Ports-1:0] inject_i,
    input ouro_pkg::tap_t [Ports-1:0] tap_o,
    input logic [Ports-1:0][FlitBits-1:0] link_data_i, link_data_o, inject_data_i, tap_data_o,
    input logic [Ports-1:0] inject_ready_o,
    input logic [Ports-1:0][Vcs-1:0] tap_ready_i,
    input ouro_pkg::port_probe_t [Ports-1:0] probe_o
    // verilator tracing_on
);
`define OURO_PORT_VIEW(name, port) \
  ouro_port_view #(FlitBits, Vcs) name ( \
      .clk_i, .rst_i, .in_i(link_i[port]), .out_i(link_o[port]), .inject_i(inject_i[port]), .tap_i(tap_o[port]), \
      .in_data_i(link_data_i[port]), .out_data_i(link_data_o[port]), .inject_data_i(inject_data_i[port]), \
      .tap_data_i(tap_data_o[port]), .probe_i(probe_o[port]), .inject_ready(inject_ready_o[port]), \
      .tap_ready(tap_ready_i[port]));

  if (Ports > 0) begin : x
    `OURO_PORT_VIEW(plus, 0)
    `OURO_PORT_VIEW(minus, 1)
  end
  if (Ports > 2) begin : y
    `OURO_PORT_VIEW(plus, 2)
    `OURO_PORT_VIEW(minus, 3)
  end
  if (Ports > 4) begin : z
    `OURO_PORT_VIEW(plus, 4)
    `OURO_PORT_VIEW(minus, 5)
  end
`undef OURO_PORT_VIEW
endmodule

bind ouro_router ouro_router_view #(.Ports(2 * Dimensions), .FlitBits(FlitBits), .Vcs(Vcs)) view (.*);
