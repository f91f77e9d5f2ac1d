// What stands at each node of the board: a generator, a player and a checker, and the node's part of the protocol.
module ouro_board_node
  import ouro_pkg::*;
  import ouro_board_pkg::*;
#(
    parameter int Nodes    = 4,
    parameter int Node     = 0,
    parameter int DataBits = 32
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic                  request_valid_i,
    input  frame_t                request_i,
    input  kind_e                 reply_kind_i,
    input  row_t                  reply_row_i,
    output word_t                 reply_o,           // two cycles later
    input  logic                  fetch_i,
    input  logic                  running_i,
    input  logic [31:0]           cycle_i,
    input  logic [31:0]           next_cycle_i,
    output logic                  send_tvalid_o,
    input  logic                  send_tready_i,
    output logic [DataBits-1:0]   send_tdata_o,
    output logic [DataBits/8-1:0] send_tkeep_o,
    output logic                  send_tlast_o,
    output node_t                 send_tdest_o,
    output logic [Nodes:0]        send_tuser_o,
    input  logic                  dropped_i,
    input  logic                  receive_tvalid_i,
    input  logic [DataBits-1:0]   receive_tdata_i,
    input  logic [DataBits/8-1:0] receive_tkeep_i,
    input  logic                  receive_tlast_i,
    input  board_node_t           receive_tid_i,
    input  logic                  receive_tuser_i
);
  word_t reply_q;
  assign reply_o = reply_q;

  logic generated_valid, appends;
  message_t generated;
  assign appends = request_valid_i && request_i.kind == KindAppend && request_i.node == 4'(Node);
  ouro_generator #(
      .Nodes(Nodes),
      .Node (Node)
  ) generator (
      .clk_i,
      .rst_i,
      .start_i   (request_valid_i && request_i.kind == KindGenerate),
      .seed_i    (request_i.data[30:0]),
      .last_row_i(request_i.row),
      .valid_o   (generated_valid),
      .message_o (generated)
  );

  delivery_t delivery;
  rows_t messages, sent, deliveries;
  logic overflowed, dropped_q;
  ouro_player #(
      .Nodes   (Nodes),
      .Node    (Node),
      .DataBits(DataBits)
  ) player (
      .clk_i,
      .rst_i,
      .append_i  (appends || generated_valid),
      .message_i (generated_valid ? generated : request_i.data),
      .messages_o(messages),
      .sent_o    (sent),
      .fetch_i,
      .running_i,
      .next_cycle_i,
      .tvalid_o  (send_tvalid_o),
      .tready_i  (send_tready_i),
      .tdata_o   (send_tdata_o),
      .tkeep_o   (send_tkeep_o),
      .tlast_o   (send_tlast_o),
      .tdest_o   (send_tdest_o),
      .tuser_o   (send_tuser_o)
  );

  ouro_checker #(
      .DataBits(DataBits)
  ) check (
      .clk_i,
      .rst_i,
      .cycle_i,
      .tvalid_i    (receive_tvalid_i),
      .tdata_i     (receive_tdata_i),
      .tkeep_i     (receive_tkeep_i),
      .tlast_i     (receive_tlast_i),
      .tid_i       (receive_tid_i),
      .tuser_i     (receive_tuser_i),
      .row_i       (reply_row_i),
      .delivery_o  (delivery),
      .deliveries_o(deliveries),
      .overflowed_o(overflowed)
  );

  status_t status;
  assign status = '{cycle: cycle_i, dropped: dropped_q, overflowed: overflowed, messages: messages, sent: sent,
                    deliveries: deliveries};

  always_ff @(posedge clk_i) begin
    dropped_q <= !rst_i && (dropped_q || dropped_i);
    if (reply_kind_i == KindDeliveries) reply_q <= delivery;
    else if (reply_kind_i != KindStatus) reply_q <= '0;
    else reply_q <= status;
  end
endmodule
