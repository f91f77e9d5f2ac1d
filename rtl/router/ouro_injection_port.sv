// Takes the node's flits for one output, one packet after another, and offers them to it like an input port.
//
// A unicast starts with an age that tells how long this port's flits have waited of late. So a source that is being
// squeezed out sends older packets, and wins more often all along their path.
module ouro_injection_port
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Dimensions = 2,
    parameter int FlitBits   = 32,
    parameter int Port       = 0
) (
    input  logic                clk_i,
    input  logic                rst_i,
    input  place_t              place_i,
    input  logic                four_vcs_i,
    input  logic                tick_i,
    input  inject_t             inject_i,
    input  logic [FlitBits-1:0] inject_data_i,
    output logic                ready_o,
    input  output_t             output_i,
    output offer_t              offer_o,
    input  logic                granted_i,
    output logic [FlitBits-1:0] data_o,         // of the flit that left last
    input  logic                probe_i,
    output probe_t              probe_o
);
  localparam int SampleFlits = 64;
  localparam age_t MaxFirstAge = 4;

  // verilator lint_off UNUSEDSIGNAL
  inject_t flit_q;  // the last that was taken; `class_q` stands for its `in_q`
  // verilator lint_on UNUSEDSIGNAL
  logic [FlitBits-1:0] data_q, sent_data_q;
  class_e class_q;
  logic has_vc_q;
  vc_t vc_q;
  age_t age_q;
  typedef struct packed {
    logic [$clog2(SampleFlits)-1:0] sent;
    age_t                           ticks;         // at which the port held a flit, in this sample
    age_t                           recent_ticks;  // the more of this sample's and the last one's
  } pace_t;
  pace_t pace_q;

  assign data_o  = sent_data_q;
  assign ready_o = !flit_q.valid || granted_i;

  // The source has chosen the port, so the packet is routed as if it were passing straight through.
  // verilator lint_off UNUSEDSIGNAL
  header_t header;
  // verilator lint_on UNUSEDSIGNAL
  logic unused_forward;
  port_t unused_port;
  class_e unicast_class;
  assign header = header_t'(inject_data_i);
  ouro_unicast_route #(
      .Dimensions(Dimensions)
  ) routing (
      .valid_i      (inject_i.valid),
      .place_i,
      .destination_i(header.destination),
      .injected_i   (1'b0),
      .from_port_i  (port_t'(Port ^ 1)),
      .from_class_i (U1),
      .forward_o    (unused_forward),
      .port_o       (unused_port),
      .class_o      (unicast_class)
  );

  class_set_t open_classes;
  logic asks;
  always_comb begin
    offer_o = '0;
    {asks, open_classes} = 'x;
    if (flit_q.valid) begin
      if (has_vc_q) asks = output_i.has_credit[vc_q] && !output_i.bodies_barred[Port];
      else begin
        open_classes = classes_with_vc(vc_set_t'(output_i.free), four_vcs_i);
        asks = open_classes[class_q] && !output_i.heads_barred[Port];
      end
      offer_o = '{
          spare: '0,
          shows: 1'b0,
          shown: '0,
          oldest: age_q,
          in_burst: !flit_q.tail && pace_q.sent[$clog2(BurstFlits)-1:0] != '1,
          flit: '{
              valid: 1'b1,
              vc: vc_q,
              head: !has_vc_q,
              tail: flit_q.tail,
              multicast: flit_q.multicast,
              vc_class: class_q,
              age: age_q
          },
          request: 8'(asks) << Port
      };
    end
  end

  always_ff @(posedge clk_i) begin
    if (flit_q.valid) begin : wait_or_leave
      pace_t pace_d;
      pace_d = pace_q;
      if (!has_vc_q) vc_q <= vc_for(vc_set_t'(output_i.free), class_q, four_vcs_i);
      if (tick_i) begin
        age_q <= older(age_q);
        if (pace_q.ticks != MaxFirstAge) pace_d.ticks = pace_q.ticks + 1'b1;
        if (pace_q.ticks == pace_q.recent_ticks) pace_d.recent_ticks = pace_d.ticks;
      end
      if (granted_i) begin
        flit_q.valid <= 1'b0;
        has_vc_q     <= !flit_q.tail;
        sent_data_q  <= data_q;
        pace_d.sent = pace_q.sent + 1'b1;
        if (pace_q.sent[$clog2(TurnFlits)-1:0] == '1) age_q <= '0;
        if (pace_q.sent == '1) pace_d = '{sent: '0, ticks: '0, recent_ticks: pace_q.ticks};
      end
      pace_q <= pace_d;
    end
    if (inject_i.valid && ready_o) begin
      flit_q <= inject_i;
      data_q <= inject_data_i;
      if (flit_q.tail) begin
        class_q <= !inject_i.multicast ? unicast_class : inject_i.in_q ? Q : P;
        age_q   <= inject_i.multicast ? '0 : pace_q.recent_ticks;
      end
    end
    if (rst_i) begin
      {flit_q.valid, flit_q.tail} <= 2'b01;
      {has_vc_q, pace_q}          <= '0;
    end
  end

  ouro_probe #(
      .Ports (1),
      .Queues(1)
  ) probe (
      .clk_i,
      .enable_i    (probe_i),
      .four_vcs_i,
      .outputs_i   (output_i),
      .occupied_i  (flit_q.valid),
      .unhindered_i(1'b1),
      .deliver_i   (1'b0),
      .forward_i   (1'b1),
      .tails_i     (flit_q.tail),
      .hops_i      ({port_t'(Port), class_q}),
      .has_vc_i    (has_vc_q),
      .onward_vcs_i(vc_q),
      .pop_i       (granted_i),
      .chosen_i    (1'b1),
      .probe_o
  );

  a_worm_is_in_p_or_q :
  assert property (@(posedge clk_i) disable iff (rst_i) !flit_q.valid || !flit_q.multicast || class_q inside {P, Q});
endmodule
