// One node's AXI4-Stream endpoint with its straps tied, and with the crossings to the node's clock if it has one.
module ouro_strapped_endpoint
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int SizeX       = 2,
    parameter  int SizeY       = 2,
    parameter  int SizeZ       = 1,
    parameter  int Node        = 0,
    parameter  int FlitBits    = 32,
    parameter  int Vcs         = 6,
    parameter  bit TwoOrders   = 1'b1,
    parameter  bit Mesh        = 1'b0,
    parameter  int MaxBeats    = DefaultMaxBeats,
    parameter  int FlushCycles = DefaultFlushCycles,
    parameter  bit NodeClocks  = 1'b0,
    localparam int Nodes       = SizeX * SizeY * SizeZ,
    localparam int Dimensions  = ouro_torus_pkg::dimensions_of(SizeY, SizeZ),
    localparam int Ports       = 2 * Dimensions
) (
    input  logic                           clk_i,
    input  logic                           rst_i,
    input  logic                           node_clk_i,      // with NodeClocks, that of the streams and of `dropped_o`
    input  logic                           s_axis_tvalid,
    output logic                           s_axis_tready,
    input  logic [FlitBits-1:0]            s_axis_tdata,
    input  logic [FlitBits/8-1:0]          s_axis_tkeep,
    input  logic                           s_axis_tlast,
    input  node_t                          s_axis_tdest,
    input  logic [Nodes:0]                 s_axis_tuser,
    output faults_t                        dropped_o,
    output logic                           m_axis_tvalid,
    input  logic                           m_axis_tready,
    output logic [FlitBits-1:0]            m_axis_tdata,
    output logic [FlitBits/8-1:0]          m_axis_tkeep,
    output logic                           m_axis_tlast,
    output node_t                          m_axis_tid,
    output logic                           m_axis_tuser,
    output inject_t [Ports-1:0]            inject_o,
    output logic [Ports-1:0][FlitBits-1:0] inject_data_o,
    input  logic [Ports-1:0]               inject_ready_i,
    input  tap_t [Ports-1:0]               tap_i,
    input  logic [Ports-1:0][FlitBits-1:0] tap_data_i,
    output logic [Ports-1:0][Vcs-1:0]      tap_ready_o
);
  localparam int Labels = labels_of(Nodes);

  typedef struct packed {
    logic [FlitBits-1:0]   data;
    logic [FlitBits/8-1:0] keep;
    logic                  last;
    node_t                 node;       // the destination, or the source
    logic                  multicast;
  } beat_t;

  logic clear, node_clear;
  ouro_crossing_reset crossing_reset (.clk_i, .rst_i, .node_clk_i, .clear_o(clear), .node_clear_o(node_clear));

  beat_t sent, received;
  logic [Nodes-1:0] nodes;
  logic sent_valid, sent_ready, received_valid, received_ready;
  ouro_crossing #(
      .Bits   ($bits(beat_t) + Nodes),
      .Crosses(NodeClocks)
  ) inwards (
      .from_clk_i  (node_clk_i),
      .from_clear_i(node_clear),
      .valid_i     (s_axis_tvalid),
      .ready_o     (s_axis_tready),
      .data_i      ({s_axis_tuser[Nodes:1], s_axis_tdata, s_axis_tkeep, s_axis_tlast, s_axis_tdest, s_axis_tuser[0]}),
      .to_clk_i    (clk_i),
      .to_clear_i  (clear),
      .valid_o     (sent_valid),
      .ready_i     (sent_ready),
      .data_o      ({nodes, sent})
  );
  ouro_crossing #(
      .Bits   ($bits(beat_t)),
      .Crosses(NodeClocks)
  ) outwards (
      .from_clk_i  (clk_i),
      .from_clear_i(clear),
      .valid_i     (received_valid),
      .ready_o     (received_ready),
      .data_i      (received),
      .to_clk_i    (node_clk_i),
      .to_clear_i  (node_clear),
      .valid_o     (m_axis_tvalid),
      .ready_i     (m_axis_tready),
      .data_o      ({m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tid, m_axis_tuser})
  );

  // Faults that come faster than a slow node takes them are merged, so that none goes untold.
  faults_t dropped, untold, untold_q, told;
  logic tells, is_told;
  assign untold    = dropped | untold_q;
  assign dropped_o = is_told ? told : '0;
  always_ff @(posedge clk_i) untold_q <= rst_i || tells ? '0 : untold;
  ouro_crossing #(
      .Bits   ($bits(faults_t)),
      .Crosses(NodeClocks)
  ) faults (
      .from_clk_i  (clk_i),
      .from_clear_i(clear),
      .valid_i     (untold != '0),
      .ready_o     (tells),
      .data_i      (untold),
      .to_clk_i    (node_clk_i),
      .to_clear_i  (node_clear),
      .valid_o     (is_told),
      .ready_i     (1'b1),
      .data_o      (told)
  );

  straps_t straps;
  logic [Ports-1:0][Labels-1:0] served;
  logic [Labels-1:0] labels;
  coordinates_t [(1<<index_bits(Nodes))-1:0] coordinates;
  ouro_straps #(
      .SizeX    (SizeX),
      .SizeY    (SizeY),
      .SizeZ    (SizeZ),
      .Node     (Node),
      .TwoOrders(TwoOrders),
      .Mesh     (Mesh)
  ) constants (
      .straps_o     (straps),
      .served_o     (served),
      .coordinates_o(coordinates),
      .nodes_i      (nodes),
      .labels_o     (labels)
  );

  logic unused_idle;
  number_t unused_number;
  ouro_endpoint #(
      .Dimensions (Dimensions),
      .FlitBits   (FlitBits),
      .Vcs        (Vcs),
      .MaxBeats   (MaxBeats),
      .FlushCycles(FlushCycles),
      .Nodes      (Nodes)
  ) endpoint (
      .straps_i           (straps),
      .served_i           (served),
      .send_valid_i       (sent_valid),
      .send_ready_o       (sent_ready),
      .send_data_i        (sent.data),
      .send_keep_i        (sent.keep),
      .send_last_i        (sent.last),
      .send_multicast_i   (sent.multicast),
      .send_node_i        (sent.node),
      .send_coordinates_i (coordinates[sent.node[index_bits(Nodes)-1:0]]),
      .send_set_i         (labels),
      .dropped_o          (dropped),
      .receive_valid_o    (received_valid),
      .receive_ready_i    (received_ready),
      .receive_data_o     (received.data),
      .receive_keep_o     (received.keep),
      .receive_last_o     (received.last),
      .receive_id_o       (received.node),
      .receive_multicast_o(received.multicast),
      .receive_number_o   (unused_number),
      .idle_o             (unused_idle),
      .*
  );
endmodule
