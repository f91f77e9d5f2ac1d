// Collects the interleaved flits of one delivery tap, and hands on its packets in the order of their tails.
//
// Each VC has a ring buffer of its own that takes the longest packet, so no packet waits for the rest of another.
// Sharing these buffers between VCs or taps would deadlock.
//
// With `CutsThrough`, a unicast that finds no packet waiting is handed on as it comes. It holds its whole path by then,
// so its tail is sure to follow. A worm's is not: it may be held up further on.
module ouro_tap_buffer
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter int FlitBits    = 32,
    parameter int Vcs         = 6,
    parameter int MaxBeats    = DefaultMaxBeats,  // flits after a header
    parameter bit CutsThrough = 1'b0,
    parameter int Turns       = 16,               // packets that may wait
    parameter int SpareFlits  = 4                 // let a packet come in at full rate while the last goes out
) (
    input  logic                clk_i,
    input  logic                rst_i,
    input  tap_t                tap_i,
    input  logic [FlitBits-1:0] tap_data_i,
    output logic [Vcs-1:0]      tap_ready_o,
    output logic                valid_o,      // without a gap from a header to its tail, unless it cuts through
    input  logic                ready_i,
    output logic                multicast_o,
    output logic                tail_o,
    output logic [FlitBits-1:0] data_o,
    output logic                idle_o
);
  // The flits that may still come once a tap is told to stop.
  localparam int Overrun = TapReadyCycles;
  localparam int RingFlits = 1 + MaxBeats + Overrun + SpareFlits;
  // Two unicasts may be cutting through. Their VCs stay ready, and each has an overrun of its own.
  localparam int SpareTurns = CutsThrough ? 3 * Overrun : Overrun;

  typedef logic [$clog2(Vcs)-1:0] ring_t;
  typedef logic [$clog2(Vcs*RingFlits)-1:0] address_t;
  typedef logic [$clog2(RingFlits+1)-1:0] fill_t;
  typedef logic [$clog2(Turns+1)-1:0] turns_t;
  typedef struct packed {
    logic  multicast;
    ring_t ring;
  } turn_t;

  // The rings are interleaved in one RAM, so that their length need be no power of two.
  function automatic address_t after(input address_t address, input ring_t ring);
    return address >= address_t'(Vcs * (RingFlits - 1)) ? address_t'(ring) : address + address_t'(Vcs);
  endfunction

  (* no_rw_check *) logic [FlitBits:0] flits_q[Vcs*RingFlits];  // {tail, data}
  address_t [Vcs-1:0] backs_q, fronts_q;
  fill_t [Vcs-1:0] fills_q;
  logic [Vcs-1:0] is_early_q;  // its unfinished packet has a turn already

  ring_t tapped;
  turn_t turn, turn_q, next_turn;
  turns_t turns;
  logic gets_turn, has_read_q, valid_q, in_packet, advances, reads, unused_vc;

  assign unused_vc = ^tap_i.vc;  // four VCs leave its top bit zero
  assign tapped    = ring_t'(tap_i.vc);
  assign gets_turn = tap_i.valid && !is_early_q[tapped]
                     && (tap_i.tail || (CutsThrough && !tap_i.multicast && turns == '0));

  ouro_fifo #(
      .Bits ($bits(turn_t)),
      .Depth(Turns)
  ) order (
      .clk_i,
      .rst_i,
      .push_i (gets_turn),
      .entry_i({tap_i.multicast, tapped}),
      .pop_i  (reads && !in_packet),
      .front_o(next_turn),
      .count_o(turns)
  );

  for (genvar vc = 0; vc < Vcs; vc++) begin : gen_vc
    assign tap_ready_o[vc] = fills_q[vc] < fill_t'(RingFlits - Overrun)
                             && (turns < turns_t'(Turns - SpareTurns) || is_early_q[vc]);
  end

  logic [FlitBits:0] front_q;
  assign {tail_o, data_o} = front_q;
  assign valid_o          = valid_q;
  assign multicast_o      = turn_q.multicast;
  assign in_packet        = has_read_q && !tail_o;
  assign turn             = in_packet ? turn_q : next_turn;
  assign advances         = !valid_q || ready_i;
  assign reads            = advances && (in_packet ? !CutsThrough || fills_q[turn_q.ring] != '0 : turns != '0);
  assign idle_o           = !valid_q && turns == '0;

  always_ff @(posedge clk_i) begin
    if (tap_i.valid) flits_q[backs_q[tapped]] <= {tap_i.tail, tap_data_i};
    if (reads) front_q <= flits_q[fronts_q[turn.ring]];
  end

  always_ff @(posedge clk_i) begin
    if (advances) valid_q <= reads;
    if (reads) {has_read_q, turn_q} <= {1'b1, turn};
    if (tap_i.valid || reads) begin
      for (int vc = 0; vc < Vcs; vc++) begin
        automatic logic grows = tap_i.valid && tapped == ring_t'(vc);
        automatic logic shrinks = reads && turn.ring == ring_t'(vc);
        if (grows) is_early_q[vc] <= CutsThrough && !tap_i.tail && (is_early_q[vc] || gets_turn);
        if (grows) backs_q[vc] <= after(backs_q[tapped], tapped);
        if (shrinks) fronts_q[vc] <= after(fronts_q[turn.ring], turn.ring);
        if (grows != shrinks) fills_q[vc] <= fills_q[vc] + (grows ? fill_t'(1) : '1);
      end
    end
    if (rst_i) begin
      {valid_q, has_read_q, fills_q, is_early_q} <= '0;
      for (int vc = 0; vc < Vcs; vc++) {backs_q[vc], fronts_q[vc]} <= {2{address_t'(vc)}};
    end
  end

  overflow_of_a_ring :
  assert property (@(posedge clk_i) disable iff (rst_i) !tap_i.valid || fills_q[tapped] != fill_t'(RingFlits));
  underflow_of_a_ring :
  assert property (@(posedge clk_i) disable iff (rst_i) !reads || fills_q[turn.ring] != '0);
endmodule
