// Cuts an AXI4-Stream into segments, and offers each to the sender once it is written.
//
// A segment ends with its packet, or is cut: when it is full and another beat comes, when the address changes, or when
// the stream pauses. A beat without a destination is dropped. A bad tkeep drops its whole packet, or, once a part of
// that has left, its beat alone.
module ouro_intake
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int  FlitBits    = 32,
    parameter  int  MaxBeats    = DefaultMaxBeats,
    parameter  int  FlushCycles = DefaultFlushCycles,
    parameter  int  Nodes       = WindowLabels,
    localparam int  Labels      = labels_of(Nodes),
    localparam int  Bytes       = FlitBits / 8,
    localparam type beats_t     = logic [$clog2(MaxBeats+1)-1:0]
) (
    input  logic                            clk_i,
    input  logic                            rst_i,
    input  logic                            valid_i,
    output logic                            ready_o,
    input  logic [FlitBits-1:0]             data_i,
    input  logic [Bytes-1:0]                keep_i,
    input  logic                            last_i,
    input  logic                            multicast_i,
    input  node_t                           node_i,         // a unicast's destination
    input  coordinates_t                    coordinates_i,  // the same
    input  logic [Labels-1:0]               set_i,          // a multicast's, by label
    output faults_t                         dropped_o,
    // The payload, as flits.
    output logic                            write_o,
    output logic [index_bits(MaxBeats)-1:0] write_beat_o,
    output logic [FlitBits-1:0]             write_data_o,
    // The segment.
    output logic                            valid_o,
    input  logic                            ready_i,
    output beats_t                          beats_o,
    output logic                            padded_o,
    output logic                            last_o,         // of its packet
    output logic                            multicast_o,
    output coordinates_t                    coordinates_o,
    output logic [Labels-1:0]               set_o,
    output logic                            idle_o
);
  // A packet that is cut already has nothing to gain by waiting.
  localparam int ShortFlushCycles = FlushCycles < 16 ? FlushCycles : 16;

  // A stream is what goes to one node, or, as stream `Nodes`, to any set.
  typedef logic [$clog2(Nodes+1)-1:0] stream_t;
  typedef logic [index_bits(FlushCycles+1)-1:0] wait_t;
  typedef enum logic [1:0] {Uncut, Cut, Spoilt} packet_e;

  typedef struct packed {
    logic              multicast;
    node_t             node;
    coordinates_t      coordinates;
    logic [Labels-1:0] labels;
  } address_t;

  typedef struct packed {
    logic                moves;     // its address is not the last beat's
    logic                starts;    // that, or the last beat ended a packet
    logic                nowhere;
    logic                bad_keep;
    logic                has_data;
    logic                padded;
    logic                last;
    stream_t             stream;
    address_t            address;
    logic [FlitBits-1:0] flit;
  } beat_t;

  function automatic logic [7:0] unused_bytes(input logic [Bytes-1:0] keep);
    unused_bytes = '0;
    for (int i = 1; i < Bytes; i++) if (keep[i-1]) unused_bytes = 8'(Bytes - i);
  endfunction

  // ---- A beat waits here while the segment before it is cut.

  beat_t beat_q;
  logic has_beat_q, takes;
  assign ready_o = !has_beat_q || takes;

  always_ff @(posedge clk_i) begin
    if (ready_o) has_beat_q <= valid_i;
    if (ready_o && valid_i) begin
      automatic logic padded = keep_i[0] && !keep_i[Bytes-1];
      automatic logic moves = multicast_i != beat_q.address.multicast
                              || (multicast_i ? set_i != beat_q.address.labels : node_i != beat_q.address.node);
      beat_q.moves    <= moves;
      beat_q.starts   <= moves || beat_q.last;
      beat_q.nowhere  <= multicast_i ? set_i == '0 : node_i >= node_t'(Nodes);
      beat_q.bad_keep <= ((keep_i >> 1) & ~keep_i) != '0 || (padded && !last_i);
      beat_q.has_data <= keep_i[0];
      beat_q.padded   <= padded;
      beat_q.last     <= last_i;
      beat_q.stream   <= multicast_i || node_i >= node_t'(Nodes) ? stream_t'(Nodes) : stream_t'(node_i);
      beat_q.address  <= {multicast_i, node_i, coordinates_i, set_i};
      beat_q.flit     <= padded ? {unused_bytes(keep_i), data_i[FlitBits-9:0]} : data_i;
    end
    if (rst_i) begin
      has_beat_q     <= 1'b0;
      beat_q.last    <= 1'b1;
      beat_q.address <= '0;
    end
  end

  // ---- The segment that is being written, and then offered.

  typedef struct packed {
    beats_t            beats;
    logic              padded;
    logic              last;
    logic              multicast;
    coordinates_t      coordinates;
    logic [Labels-1:0] labels;
  } segment_t;

  packet_e packet;
  logic [Nodes:0] is_cut_q, is_spoilt_q;  // the unfinished packet of each stream
  segment_t segment_q;
  stream_t stream_q;
  beats_t written_d, written_q;
  wait_t wait_q;
  faults_t dropped_q;
  logic is_whole_q, is_sound, cuts, accepts, spoils;

  assign packet    = is_spoilt_q[beat_q.stream] ? Spoilt : is_cut_q[beat_q.stream] ? Cut : Uncut;
  assign is_sound  = beat_q.has_data && !beat_q.bad_keep;
  assign cuts      = written_q != '0 && ((FlushCycles != 0 && wait_q == '0)
                     || (has_beat_q && (beat_q.moves || (is_sound && written_q == beats_t'(MaxBeats)))));
  assign takes     = has_beat_q && !cuts && (!is_whole_q || ready_i);
  assign spoils    = packet == Spoilt || (packet == Uncut && beat_q.bad_keep);
  assign accepts   = takes && !beat_q.nowhere && !spoils;
  assign written_d = written_q + beats_t'(is_sound);

  assign write_o      = accepts && is_sound;
  assign write_beat_o = written_q[index_bits(MaxBeats)-1:0];
  assign write_data_o = beat_q.flit;
  assign valid_o      = is_whole_q;
  assign dropped_o    = dropped_q;
  assign idle_o       = !has_beat_q && !is_whole_q && written_q == '0 && dropped_q == '0;
  assign {beats_o, padded_o, last_o, multicast_o, coordinates_o, set_o} = segment_q;

  always_ff @(posedge clk_i) begin
    dropped_q <= '0;
    if (ready_i) is_whole_q <= 1'b0;
    if (wait_q != '0) wait_q <= wait_q - 1'b1;
    if (write_o) wait_q <= packet == Cut ? wait_t'(ShortFlushCycles) : wait_t'(FlushCycles);

    if (cuts) begin
      is_whole_q         <= 1'b1;
      written_q          <= '0;
      is_cut_q[stream_q] <= 1'b1;
    end else if (takes) begin
      is_whole_q <= accepts && beat_q.last;
      written_q  <= accepts && !beat_q.last ? written_d : '0;
      stream_q   <= beat_q.stream;
      segment_q  <= '{beats: written_d, padded: is_sound && beat_q.padded, last: beat_q.last,
                      multicast: beat_q.address.multicast, coordinates: beat_q.address.coordinates,
                      labels: beat_q.address.labels};
      if (beat_q.nowhere) begin
        dropped_q.no_destination <= beat_q.starts;
      end else begin
        dropped_q.bad_keep         <= packet == Spoilt ? beat_q.starts : beat_q.bad_keep;
        is_spoilt_q[beat_q.stream] <= spoils && !beat_q.last;
        if (beat_q.last) is_cut_q[beat_q.stream] <= 1'b0;
      end
    end
    if (rst_i) {is_whole_q, written_q, wait_q, dropped_q, is_cut_q, is_spoilt_q} <= '0;
  end

  overflow_of_a_slot :
  assert property (@(posedge clk_i) disable iff (rst_i) !write_o || written_q != beats_t'(MaxBeats));
  loss_of_a_segment :
  assert property (@(posedge clk_i) disable iff (rst_i) !(cuts && is_whole_q));
endmodule
