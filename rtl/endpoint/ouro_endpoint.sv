// Joins one AXI4-Stream input and one output to a router's injection ports and taps.
//
// Each segment of a stream is a packet of the network. An endpoint relays nothing, so a header's `relayed` says here
// that the stream's packet goes on in another segment.
//
// The network stays free of deadlock as long as every output is ready sooner or later, whatever its input does.
// Every output of this module depends on registers alone.
module ouro_endpoint
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int Dimensions  = 2,
    parameter  int FlitBits    = 32,
    parameter  int Vcs         = 6,
    parameter  int MaxBeats    = DefaultMaxBeats,
    parameter  int FlushCycles = DefaultFlushCycles,
    parameter  int Nodes       = WindowLabels,
    localparam int Ports       = 2 * Dimensions,
    localparam int Labels      = labels_of(Nodes)
) (
    input  logic                           clk_i,
    input  logic                           rst_i,
    input  straps_t                        straps_i,
    input  logic [Ports-1:0][Labels-1:0]   served_i,            // the labels that each port's worms serve
    // Beats to send. Each says where to.
    input  logic                           send_valid_i,
    output logic                           send_ready_o,
    input  logic [FlitBits-1:0]            send_data_i,
    input  logic [FlitBits/8-1:0]          send_keep_i,
    input  logic                           send_last_i,
    input  logic                           send_multicast_i,
    input  node_t                          send_node_i,
    input  coordinates_t                   send_coordinates_i,  // of that node
    input  logic [Labels-1:0]              send_set_i,          // by label
    output faults_t                        dropped_o,           // for one cycle
    // Beats that have arrived.
    output logic                           receive_valid_o,
    input  logic                           receive_ready_i,
    output logic [FlitBits-1:0]            receive_data_o,
    output logic [FlitBits/8-1:0]          receive_keep_o,
    output logic                           receive_last_o,
    output node_t                          receive_id_o,        // the source; see ouro_stream_ids
    output logic                           receive_multicast_o,
    output number_t                        receive_number_o,    // a multicast's, among its source's
    // The router.
    output inject_t [Ports-1:0]            inject_o,
    output logic [Ports-1:0][FlitBits-1:0] inject_data_o,
    input  logic [Ports-1:0]               inject_ready_i,
    input  tap_t [Ports-1:0]               tap_i,
    input  logic [Ports-1:0][FlitBits-1:0] tap_data_i,
    output logic [Ports-1:0][Vcs-1:0]      tap_ready_o,
    output logic                           idle_o               // no output changes until an input is valid
);
  logic intake_idle, sender_idle, pacer_idle, receiver_idle;
  assign idle_o = intake_idle && sender_idle && pacer_idle && receiver_idle && !receive_valid_o;

  logic write, segment_valid, segment_ready, padded, last, multicast;
  logic [index_bits(MaxBeats)-1:0] write_beat;
  logic [FlitBits-1:0] write_data;
  logic [$clog2(MaxBeats+1)-1:0] beats;
  coordinates_t coordinates;
  logic [Labels-1:0] set;
  ouro_intake #(
      .FlitBits   (FlitBits),
      .MaxBeats   (MaxBeats),
      .FlushCycles(FlushCycles),
      .Nodes      (Nodes)
  ) intake (
      .clk_i,
      .rst_i,
      .valid_i      (send_valid_i),
      .ready_o      (send_ready_o),
      .data_i       (send_data_i),
      .keep_i       (send_keep_i),
      .last_i       (send_last_i),
      .multicast_i  (send_multicast_i),
      .node_i       (send_node_i),
      .coordinates_i(send_coordinates_i),
      .set_i        (send_set_i),
      .dropped_o,
      .write_o      (write),
      .write_beat_o (write_beat),
      .write_data_o (write_data),
      .valid_o      (segment_valid),
      .ready_i      (segment_ready),
      .beats_o      (beats),
      .padded_o     (padded),
      .last_o       (last),
      .multicast_o  (multicast),
      .coordinates_o(coordinates),
      .set_o        (set),
      .idle_o       (intake_idle)
  );

  // A multicast keeps its number through all its segments. Those that are interleaved share one.
  logic [Labels-1:0] unfinished_q;
  number_t number_q;
  worm_number_t worm;
  header_t header;
  assign worm   = '{resumes: (set & unfinished_q) != '0, number: number_q};
  assign header = '{relayed: !last, padded: padded, source: straps_i.node, destination: multicast ? worm : coordinates};
  always_ff @(posedge clk_i) begin
    if (segment_valid && segment_ready && multicast) begin
      unfinished_q <= last ? unfinished_q & ~set : unfinished_q | set;
      if (last && (unfinished_q & ~set) == '0) number_q <= number_q + 1'b1;
    end
    if (rst_i) {unfinished_q, number_q} <= '0;
  end

  logic rests, may_start, sender_ready;
  logic [Ports-1:0] worms;
  assign may_start     = !(multicast && rests);
  assign segment_ready = sender_ready && may_start;
  for (genvar port = 0; port < Ports; port++) begin : gen_worm
    assign worms[port] = inject_o[port].multicast;
  end
  ouro_pacer #(
      .MaxBeats(MaxBeats)
  ) pacer (
      .clk_i,
      .rst_i,
      .sides_i (straps_i.place.sides),
      .starts_i(segment_valid && segment_ready && multicast),
      .beats_i (beats),
      .offers_i(worms != '0),
      .moves_i ((worms & inject_ready_i) != '0),
      .rests_o (rests),
      .idle_o  (pacer_idle)
  );

  inject_t own;
  logic [FlitBits-1:0] own_data;
  logic own_ready;
  ouro_sender #(
      .Dimensions(Dimensions),
      .FlitBits  (FlitBits),
      .MaxBeats  (MaxBeats),
      .Labels    (Labels)
  ) sender (
      .clk_i,
      .rst_i,
      .straps_i,
      .served_i,
      .write_i       (write),
      .write_beat_i  (write_beat),
      .write_data_i  (write_data),
      .valid_i       (segment_valid && may_start),
      .ready_o       (sender_ready),
      .header_i      (FlitBits'(header)),
      .beats_i       (beats),
      .multicast_i   (multicast),
      .set_i         (set),
      .inject_o      ({own, inject_o}),
      .inject_data_o ({own_data, inject_data_o}),
      .inject_ready_i({own_ready, inject_ready_i}),
      .idle_o        (sender_idle)
  );

  logic flit_valid, flit_ready, flit_head, flit_tail, flit_multicast;
  logic [FlitBits-1:0] flit;
  ouro_receiver #(
      .Ports   (Ports),
      .FlitBits(FlitBits),
      .Vcs     (Vcs),
      .MaxBeats(MaxBeats)
  ) receiver (
      .clk_i,
      .rst_i,
      .tap_i,
      .tap_data_i,
      .tap_ready_o,
      .own_i      (own),
      .own_data_i (own_data),
      .own_ready_o(own_ready),
      .valid_o    (flit_valid),
      .ready_i    (flit_ready),
      .head_o     (flit_head),
      .tail_o     (flit_tail),
      .multicast_o(flit_multicast),
      .data_o     (flit),
      .idle_o     (receiver_idle)
  );

  ouro_outlet #(
      .FlitBits(FlitBits),
      .Nodes   (Nodes)
  ) outlet (
      .clk_i,
      .rst_i,
      .valid_i    (flit_valid),
      .ready_o    (flit_ready),
      .head_i     (flit_head),
      .tail_i     (flit_tail),
      .multicast_i(flit_multicast),
      .flit_i     (flit),
      .valid_o    (receive_valid_o),
      .ready_i    (receive_ready_i),
      .data_o     (receive_data_o),
      .keep_o     (receive_keep_o),
      .last_o     (receive_last_o),
      .id_o       (receive_id_o),
      .multicast_o(receive_multicast_o),
      .number_o   (receive_number_o)
  );
endmodule
