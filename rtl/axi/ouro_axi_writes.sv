// A manager's writes: it cuts each into segments, offers each once its data is written, and merges their responses.
//
// Every target answers every segment. The manager gets one response for a write, in the order of their addresses.
module ouro_axi_writes
  import ouro_endpoint_pkg::index_bits;
  import ouro_axi_pkg::*;
#(
    parameter int  IdBits      = 4,
    parameter int  Outstanding = 8,
    parameter int  MaxBeats    = 64,    // at least 16, so that only incrementing bursts are cut
    parameter int  Nodes       = 2,
    parameter type target_t    = logic  // has `offset`
) (
    input  logic                            clk_i,
    input  logic                            rst_i,
    // AW
    input  logic                            aw_valid_i,
    output logic                            aw_ready_o,
    input  logic [IdBits-1:0]               id_i,
    input  burst_t                          burst_i,
    input  logic                            mapped_i,
    input  target_t                         target_i,
    input  logic                            multicast_i,
    input  logic [Nodes-1:0]                nodes_i,
    // W. Its data goes straight to the sender.
    input  logic                            w_valid_i,
    output logic                            w_ready_o,
    output logic                            write_o,
    output logic [index_bits(MaxBeats)-1:0] write_beat_o,
    // B
    output logic                            b_valid_o,
    input  logic                            b_ready_i,
    output logic [IdBits-1:0]               id_o,
    output resp_t                           resp_o,
    // The network.
    output logic                            request_valid_o,
    input  logic                            request_ready_i,
    output target_t                         target_o,
    output burst_t                          burst_o,
    output slot_t                           slot_o,
    output logic                            multicast_o,
    output logic [Nodes-1:0]                nodes_o,
    input  logic                            arrives_i,
    input  slot_t                           slot_i,
    input  resp_t                           resp_i
);
  localparam int MostSegments = (256 + MaxBeats - 1) / MaxBeats;
  typedef logic [$clog2(MostSegments*Nodes+1)-1:0] answers_t;
  typedef logic [index_bits(Outstanding)-1:0] index_t;
  typedef logic [$clog2(Outstanding+1)-1:0] count_t;
  typedef logic [PageBits-1:0] in_page_t;

  typedef struct packed {
    target_t          target;
    burst_t           burst;
    slot_t            slot;
    logic             multicast;
    logic [Nodes-1:0] nodes;
  } request_t;

  // ---- The write whose data is coming in. `write_q` is what is left of it, from the start of this segment.

  request_t write_q, segment_q;
  logic [IdBits-1:0] id_q;
  logic [7:0] beat_q;
  logic is_open_q, is_refused_q, is_fenced_q, is_whole_q, opens, takes, is_last, fills;
  answers_t owed_d, owed_q;
  in_page_t next_offset;
  index_t back, front;
  count_t outstanding;

  // Worms take other paths than unicasts and than other sets' worms. So that no write overtakes another, one that
  // changes between them is fenced: it waits until all before it are answered.
  assign aw_ready_o = !is_open_q && outstanding != count_t'(Outstanding);
  assign w_ready_o  = is_open_q && (!is_whole_q || request_ready_i) && !(is_fenced_q && outstanding != count_t'(1));
  assign opens      = aw_valid_i && aw_ready_o;
  assign takes      = w_valid_i && w_ready_o;
  assign is_last    = beat_q == write_q.burst.len;
  assign fills      = is_last || beat_q == 8'(MaxBeats - 1);

  assign write_o         = takes;
  assign write_beat_o    = beat_q[index_bits(MaxBeats)-1:0];
  assign request_valid_o = is_whole_q;
  assign {target_o, burst_o, slot_o, multicast_o, nodes_o} = segment_q;

  always_comb begin
    {owed_d, next_offset} = '0;
    if (is_open_q && !is_refused_q) begin
      owed_d      = owed_q + (write_q.multicast ? answers_t'($countones(write_q.nodes)) : answers_t'(1));
      next_offset = (in_page_t'(write_q.target.offset) & ({PageBits{1'b1}} << write_q.burst.size))
                    + (in_page_t'(MaxBeats) << write_q.burst.size);
    end
  end

  always_ff @(posedge clk_i) begin
    if (request_ready_i) is_whole_q <= 1'b0;
    if (takes) beat_q <= fills ? '0 : beat_q + 1'b1;
    if (takes && fills) begin
      is_whole_q                          <= !is_refused_q;
      segment_q                           <= write_q;
      segment_q.burst.len                 <= beat_q;
      is_open_q                           <= !is_last;
      owed_q                              <= owed_d;
      write_q.burst.len                   <= write_q.burst.len - 8'(MaxBeats);
      write_q.target.offset[PageBits-1:0] <= next_offset;
    end
    if (opens) begin
      write_q      <= '{target: target_i, burst: burst_i, slot: slot_t'(back), multicast: multicast_i, nodes: nodes_i};
      id_q         <= id_i;
      is_open_q    <= 1'b1;
      is_refused_q <= !mapped_i || (multicast_i && nodes_i == '0);
      is_fenced_q  <= multicast_i != write_q.multicast || (multicast_i && nodes_i != write_q.nodes);
      owed_q       <= '0;
    end
    if (rst_i) {is_open_q, is_whole_q, beat_q, write_q.multicast} <= '0;
  end

  // ---- Outstanding writes.

  typedef struct packed {
    logic [IdBits-1:0] id;
    answers_t          owed;  // none if it is refused
  } closed_t;

  logic [$bits(closed_t)-1:0] closed_q[Outstanding];
  closed_t oldest;
  answers_t [Outstanding-1:0] answers_q;
  resp_t [Outstanding-1:0] resps_q;
  index_t arriving;
  logic valid_q, returns, unused_slot;
  logic [IdBits-1:0] returned_id_q;
  resp_t resp_q;

  ouro_ring #(.Depth(Outstanding)) slots (
      .clk_i, .rst_i, .push_i(opens), .pop_i(returns), .back_o(back), .front_o(front), .count_o(outstanding)
  );

  assign unused_slot = ^slot_i;
  assign arriving    = index_t'(slot_i);
  assign oldest      = closed_q[front];
  assign returns     = outstanding != count_t'(is_open_q) && answers_q[front] == oldest.owed && (!valid_q || b_ready_i);
  assign {b_valid_o, id_o, resp_o} = {valid_q, returned_id_q, resp_q};

  always_ff @(posedge clk_i) begin
    if (takes && is_last) closed_q[index_t'(write_q.slot)] <= {id_q, owed_d};
    if (opens) {answers_q[back], resps_q[back]} <= '0;
    if (arrives_i) begin
      answers_q[arriving] <= answers_q[arriving] + 1'b1;
      resps_q[arriving]   <= resps_q[arriving] | resp_i;
    end
    valid_q <= returns || (valid_q && !b_ready_i);
    if (returns) {returned_id_q, resp_q} <= {oldest.id, oldest.owed == '0 ? DecodeError : resps_q[front]};
    if (rst_i) {valid_q, returned_id_q, resp_q} <= '0;
  end
endmodule
