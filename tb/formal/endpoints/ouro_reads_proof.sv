// An ouro_axi_reads whose responses come in any order. Each beat that is asked for has a number for its data, and the
// manager must get those in turn: a beat that is lost, repeated or overwritten in the buffer breaks the count.
module ouro_reads_proof
  import ouro_axi_pkg::*;
(
    input logic clk_i,
    input logic asks_i, mapped_i, len_i, request_ready_i, answers_i, slot_i, ready_i  // all free
);
  typedef logic [1:0] number_t;
  typedef struct packed {
    logic mapped;
    logic len;
  } id_t;

  logic rst = 1'b1;
  always_ff @(posedge clk_i) rst <= 1'b0;

  logic request_valid, arrives, valid, last;
  burst_t burst;
  slot_t slot;
  id_t id;
  resp_t resp;
  number_t data, asked_q, due_q;
  number_t [1:0] nexts_q, ends_q;  // by slot
  logic beat_q;
  assign arrives = answers_i && nexts_q[slot_i] != ends_q[slot_i];

  ouro_axi_reads #(.DataBits($bits(number_t)), .IdBits($bits(id_t)), .Outstanding(2), .BufferBeats(2)) reads (
      .clk_i, .rst_i(rst), .ar_valid_i(asks_i), .ar_ready_o(), .id_i({mapped_i, len_i}),
      .burst_i('{len: 8'(len_i), kind: Increment, default: '0}), .mapped_i, .target_i(1'b0),
      .r_valid_o(valid), .r_ready_i(ready_i), .id_o(id), .data_o(data), .resp_o(resp), .last_o(last),
      .request_valid_o(request_valid), .request_ready_i, .target_o(), .burst_o(burst), .slot_o(slot),
      .arrives_i(arrives), .slot_i(slot_t'(slot_i)), .resp_i('0), .data_i(nexts_q[slot_i])
  );

  always_ff @(posedge clk_i) begin
    if (arrives) nexts_q[slot_i] <= nexts_q[slot_i] + 1'b1;
    if (request_valid && request_ready_i) begin
      nexts_q[slot[0]]           <= asked_q;
      {ends_q[slot[0]], asked_q} <= {2{asked_q + number_t'(burst.len) + 1'b1}};
    end
    if (valid && ready_i) begin
      due_q  <= due_q + number_t'(id.mapped);
      beat_q <= !last;
    end
    if (rst) {asked_q, due_q, nexts_q, ends_q, beat_q} <= '0;
  end

  loss_or_disorder :
  assert property (@(posedge clk_i) disable iff (rst)
                   !valid || (id.mapped ? resp == '0 && data == due_q : resp == DecodeError));
  wrong_length :
  assert property (@(posedge clk_i) disable iff (rst) !valid || last == (beat_q == id.len));
endmodule
