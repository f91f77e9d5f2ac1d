// A manager's reads: it makes a request of each, and returns their data in the order of their addresses.
//
// A request leaves only when the buffer has room for all its data. So responses never wait for the manager, and may
// arrive in any order.
module ouro_axi_reads
  import ouro_endpoint_pkg::index_bits;
  import ouro_axi_pkg::*;
#(
    parameter int  DataBits    = 32,
    parameter int  IdBits      = 4,
    parameter int  Outstanding = 8,
    parameter int  BufferBeats = 512,   // two of the longest bursts, so that one is asked for while the other comes
    parameter type target_t    = logic  // where a request goes
) (
    input  logic                clk_i,
    input  logic                rst_i,
    // AR
    input  logic                ar_valid_i,
    output logic                ar_ready_o,
    input  logic [IdBits-1:0]   id_i,
    input  burst_t              burst_i,
    input  logic                mapped_i,
    input  target_t             target_i,
    // R
    output logic                r_valid_o,
    input  logic                r_ready_i,
    output logic [IdBits-1:0]   id_o,
    output logic [DataBits-1:0] data_o,
    output resp_t               resp_o,
    output logic                last_o,
    // The network.
    output logic                request_valid_o,
    input  logic                request_ready_i,
    output target_t             target_o,
    output burst_t              burst_o,
    output slot_t               slot_o,
    input  logic                arrives_i,
    input  slot_t               slot_i,
    input  resp_t               resp_i,
    input  logic [DataBits-1:0] data_i
);
  typedef logic [$clog2(BufferBeats)-1:0] place_t;
  typedef logic [$clog2(BufferBeats):0] room_t;
  typedef logic [index_bits(Outstanding)-1:0] index_t;
  typedef logic [$clog2(Outstanding+1)-1:0] count_t;

  typedef struct packed {
    logic [IdBits-1:0] id;
    logic [7:0]        len;
    logic              mapped;
  } read_t;

  typedef struct packed {
    resp_t               resp;
    logic [DataBits-1:0] data;
  } beat_t;

  // ---- A read waits here for a slot and for room.

  logic waits_q, may_start, starts;
  read_t read_q;
  burst_t burst_q;
  target_t target_q;
  room_t room_q, needed;
  index_t back, front;
  count_t outstanding;

  assign needed          = read_q.mapped ? room_t'(read_q.len) + 1'b1 : '0;
  assign may_start       = waits_q && outstanding != count_t'(Outstanding) && room_q >= needed;
  assign starts          = may_start && (request_ready_i || !read_q.mapped);
  assign ar_ready_o      = !waits_q || starts;
  assign request_valid_o = may_start && read_q.mapped;
  assign {target_o, burst_o, slot_o} = {target_q, burst_q, slot_t'(back)};

  always_ff @(posedge clk_i) begin
    if (ar_ready_o) waits_q <= ar_valid_i;
    if (ar_ready_o && ar_valid_i) {read_q, burst_q, target_q} <= {id_i, burst_i.len, mapped_i, burst_i, target_i};
    if (rst_i) waits_q <= 1'b0;
  end

  // ---- Outstanding reads. Each has a stretch of the buffer, which fills from its start.

  read_t reads_q[Outstanding];
  read_t oldest;
  place_t [Outstanding-1:0] arrival_places_q;
  place_t free_place_q, place_q;
  logic [7:0] beat_q;
  logic is_buffered, is_arriving, returns, ends, unused_slot;
  index_t arriving;

  ouro_ring #(.Depth(Outstanding)) slots (
      .clk_i, .rst_i, .push_i(starts), .pop_i(returns && ends), .back_o(back), .front_o(front), .count_o(outstanding)
  );

  assign unused_slot = ^slot_i;
  assign arriving    = index_t'(slot_i);
  assign oldest      = reads_q[front];
  assign is_buffered = oldest.mapped && arrival_places_q[front] != place_q;
  assign is_arriving = arrives_i && arriving == front;
  assign returns     = outstanding != '0 && (is_buffered || is_arriving || !oldest.mapped) && (!r_valid_o || r_ready_i);
  assign ends        = beat_q == oldest.len;

  always_ff @(posedge clk_i) begin
    if (starts) begin
      reads_q[back]          <= read_q;
      arrival_places_q[back] <= free_place_q;
      free_place_q           <= free_place_q + place_t'(needed);
    end
    if (arrives_i) arrival_places_q[arriving] <= arrival_places_q[arriving] + 1'b1;
    if (returns) beat_q <= ends ? '0 : beat_q + 1'b1;
    if (returns && oldest.mapped) place_q <= place_q + 1'b1;
    room_q <= room_q - (starts ? needed : '0) + room_t'(returns && oldest.mapped);
    if (rst_i) begin
      {free_place_q, place_q, beat_q} <= '0;
      room_q <= room_t'(BufferBeats);
    end
  end

  // ---- R. A beat that is due as it arrives skips the buffer.

  (* no_rw_check *) logic [$bits(beat_t)-1:0] buffer_q[BufferBeats];
  beat_t buffered_q, direct_q;
  logic valid_q, was_buffered_q, last_q;
  logic [IdBits-1:0] id_q;

  assign {r_valid_o, id_o, last_o} = {valid_q, id_q, last_q};
  assign {resp_o, data_o}          = was_buffered_q ? buffered_q : direct_q;

  always_ff @(posedge clk_i) begin
    if (arrives_i) buffer_q[arrival_places_q[arriving]] <= {resp_i, data_i};
    if (returns && is_buffered) buffered_q <= buffer_q[place_q];
  end

  always_ff @(posedge clk_i) begin
    valid_q <= returns || (valid_q && !r_ready_i);
    if (returns) begin
      {was_buffered_q, id_q, last_q} <= {is_buffered, oldest.id, ends};
      direct_q <= oldest.mapped ? {resp_i, data_i} : {DecodeError, DataBits'(0)};
    end
    if (rst_i) {valid_q, was_buffered_q, id_q, last_q, direct_q} <= '0;
  end

  overflow_of_the_read_buffer :
  assert property (@(posedge clk_i) disable iff (rst_i) room_q <= room_t'(BufferBeats));
endmodule
