// Holds a node's messages, and offers each to an AXI4-Stream from its cycle on, in order and without a gap.
module ouro_player
  import ouro_pkg::*;
  import ouro_board_pkg::*;
#(
    parameter int Nodes    = 4,
    parameter int Node     = 0,
    parameter int DataBits = 32
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic                  append_i,
    input  message_t              message_i,
    output rows_t                 messages_o,
    output rows_t                 sent_o,
    input  logic                  fetch_i,       // rises at least two cycles before `running_i`
    input  logic                  running_i,     // from the cycle before cycle 0
    input  logic [31:0]           next_cycle_i,
    output logic                  tvalid_o,
    input  logic                  tready_i,
    output logic [DataBits-1:0]   tdata_o,
    output logic [DataBits/8-1:0] tkeep_o,
    output logic                  tlast_o,
    output node_t                 tdest_o,
    output logic [Nodes:0]        tuser_o
);
  localparam int Bytes = DataBits / 8;

  rows_t messages_q;
  rows_t sent_q;
  logic tvalid_q;
  assign messages_o = messages_q;
  assign sent_o     = sent_q;
  assign tvalid_o   = tvalid_q;

  (* no_rw_check *) message_t stored_q[1<<RowBits];
  rows_t fetched_q;
  logic has_next_q, has_current_q;
  // verilator lint_off UNUSEDSIGNAL
  message_t current_q, next_q;  // `to` has room for more nodes than there may be
  // verilator lint_on UNUSEDSIGNAL
  logic [7:0] place_q;  // of this beat in the payload; `current_q.bytes` counts down what is left

  logic accepted, needs_current, needs_next;
  assign accepted      = tvalid_q && tready_i;
  assign needs_current = !has_current_q || (accepted && tlast_o);
  assign needs_next    = !has_next_q || needs_current;

  assign tlast_o       = current_q.bytes <= 15'(Bytes);
  assign tdest_o       = node_t'(current_q.to);
  assign tuser_o       = {current_q.to[Nodes-1:0], current_q.multicast};
  always_comb begin
    for (int i = 0; i < Bytes; i++) begin
      tkeep_o[i]      = current_q.bytes > 15'(i);
      tdata_o[8*i+:8] = payload_byte(sent_q[7:0], 4'(Node), place_q + 8'(i));
    end
  end

  always_ff @(posedge clk_i) begin
    if (append_i && !messages_q[RowBits]) stored_q[messages_q[RowBits-1:0]] <= message_i;
    if (needs_next) next_q <= stored_q[fetched_q[RowBits-1:0]];
  end

  always_ff @(posedge clk_i) begin
    if (append_i && !messages_q[RowBits]) messages_q <= messages_q + 1'b1;
    if (fetch_i && needs_next) begin
      has_next_q <= fetched_q != messages_q;
      if (fetched_q != messages_q) fetched_q <= fetched_q + 1'b1;
    end
    tvalid_q <= running_i && (needs_current ? has_next_q && next_cycle_i >= next_q.cycle
                                            : next_cycle_i >= current_q.cycle);
    if (needs_current) begin
      has_current_q <= has_next_q;
      current_q     <= next_q;
      place_q       <= '0;
    end else if (accepted) begin
      current_q.bytes <= current_q.bytes - 15'(Bytes);
      place_q         <= place_q + 8'(Bytes);
    end
    if (accepted && tlast_o) sent_q <= sent_q + 1'b1;
    if (rst_i) {messages_q, sent_q, fetched_q, has_next_q, has_current_q, tvalid_q} <= '0;
  end
endmodule
