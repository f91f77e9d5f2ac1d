// A router's ports as a waveform should show them: by port, with kinds, VCs and states as words.
//
// Add this file to the sources of a traced model, and every ouro_router in it gains a scope `view`. It reads only the
// router's ports, so GTKWave save files that name its signals survive any change inside the router.

// Nothing but the waveform reads these signals.
// verilator lint_off UNUSEDSIGNAL
// verilator lint_off DECLFILENAME

package ouro_view_pkg;
  typedef enum logic [2:0] {idle, body = 3'b100, tail, head, single} kind_e;  // {valid, head, tail}
  typedef enum logic [2:0] {u0, u1, p, q, none} vc_e;
  typedef enum logic [2:0] {x_plus, x_minus, y_plus, y_minus, z_plus, z_minus, node, nowhere} way_e;
  typedef enum logic [2:0] {
    empty        = ouro_pkg::StateEmpty,
    moved        = ouro_pkg::StateMoved,
    channel_held = ouro_pkg::StateChannelHeld,
    no_credit    = ouro_pkg::StateNoCredit,
    receiver     = ouro_pkg::StateReceiver,
    arbitration  = ouro_pkg::StateArbitration
  } state_e;

  function automatic vc_e vc_if(input logic valid, input logic [1:0] vc);
    return valid ? vc_e'({1'b0, vc}) : none;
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
  ouro_view_pkg::kind_e kind, u0, u1, p, q;
  ouro_view_pkg::vc_e vc, credit;
  logic [FlitBits-1:0] data;

  assign kind = link_i.valid ? ouro_view_pkg::kind_e'({1'b1, link_i.head, link_i.tail}) : ouro_view_pkg::idle;
  assign vc = ouro_view_pkg::vc_if(link_i.valid, link_i.vc);
  assign credit = ouro_view_pkg::vc_if(link_i.credit, link_i.credit_vc);
  assign data = link_i.valid ? data_i : '0;
  assign u0 = vc == ouro_view_pkg::u0 ? kind : ouro_view_pkg::idle;
  assign u1 = vc == ouro_view_pkg::u1 ? kind : ouro_view_pkg::idle;
  assign p = vc == ouro_view_pkg::p ? kind : ouro_view_pkg::idle;
  assign q = vc == ouro_view_pkg::q ? kind : ouro_view_pkg::idle;
endmodule

// An injection port or a delivery tap. Neither has a wire for the head, which is the flit after a tail.
module ouro_local_view #(
    parameter int FlitBits = 32
) (
    // verilator tracing_off
    input logic                clk_i,
    input logic                rst_i,
    input ouro_pkg::local_t    flit_i,
    input logic                taken_i,
    input logic [FlitBits-1:0] data_i
);
  logic [ouro_pkg::Vcs-1:0] in_packet_q;
  // verilator tracing_on
  ouro_view_pkg::kind_e kind;
  ouro_view_pkg::vc_e vc;
  logic [FlitBits-1:0] data;

  always_ff @(posedge clk_i) begin
    if (rst_i) in_packet_q <= '0;
    else if (flit_i.valid && taken_i) in_packet_q[flit_i.vc] <= !flit_i.tail;
  end

  assign kind = flit_i.valid ? ouro_view_pkg::kind_e'({1'b1, !in_packet_q[flit_i.vc], flit_i.tail})
                             : ouro_view_pkg::idle;
  assign vc = ouro_view_pkg::vc_if(flit_i.valid, flit_i.vc);
  assign data = flit_i.valid ? data_i : '0;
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
    parameter int FlitBits = 32
) (
    // verilator tracing_off
    input logic clk_i,
    input logic rst_i,
    input ouro_pkg::link_t in_i, out_i,
    input ouro_pkg::local_t inject_i, tap_i,
    input logic [FlitBits-1:0] in_data_i, out_data_i, inject_data_i, tap_data_i,
    input logic [ouro_pkg::PortProbeBits-1:0] probe_i,
    // verilator tracing_on
    input logic inject_ready,
    input logic [ouro_pkg::Vcs-1:0] tap_ready
);
  localparam int ProbeBits = ouro_pkg::ProbeBits;

  ouro_link_view #(FlitBits) in (.link_i(in_i), .data_i(in_data_i));
  ouro_link_view #(FlitBits) out (.link_i(out_i), .data_i(out_data_i));
  ouro_local_view #(FlitBits) inject (.clk_i, .rst_i, .flit_i(inject_i), .taken_i(inject_ready), .data_i(inject_data_i));
  ouro_local_view #(FlitBits) tap (.clk_i, .rst_i, .flit_i(tap_i), .taken_i(1'b1), .data_i(tap_data_i));
  ouro_queue_view u0 (.probe_i(probe_i[0*ProbeBits+:ProbeBits]));
  ouro_queue_view u1 (.probe_i(probe_i[1*ProbeBits+:ProbeBits]));
  ouro_queue_view p (.probe_i(probe_i[2*ProbeBits+:ProbeBits]));
  ouro_queue_view q (.probe_i(probe_i[3*ProbeBits+:ProbeBits]));
  ouro_queue_view injector (.probe_i(probe_i[4*ProbeBits+:ProbeBits]));
endmodule

module ouro_router_view #(
    parameter int Ports    = 4,
    parameter int FlitBits = 32
) (
    // verilator tracing_off
    input logic clk_i,
    input logic rst_i,
    input logic [Ports-1:0][ouro_pkg::LinkBits-1:0] link_i, link_o,
    input logic [Ports-1:0][ouro_pkg::LocalBits-1:0] inject_i, tap_o,
    input logic [Ports-1:0][FlitBits-1:0] link_data_i, link_data_o, inject_data_i, tap_data_o,
    input logic [Ports-1:0] inject_ready_o,
    input logic [Ports-1:0][ouro_pkg::Vcs-1:0] tap_ready_i,
    input logic [Ports-1:0][ouro_pkg::PortProbeBits-1:0] probe_o
    // verilator tracing_on
);
`define OURO_PORT_VIEW(name, port) \
  ouro_port_view #(FlitBits) name ( \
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

bind ouro_router ouro_router_view #(.Ports(2 * Dimensions), .FlitBits(FlitBits)) view (.*);
