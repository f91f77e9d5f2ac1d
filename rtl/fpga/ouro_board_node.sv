// What stands at each node of the board: a generator, a player and a checker, and the node's part of the protocol.
module ouro_board_node #(
    parameter  int Nodes    = 4,
    parameter  int Node     = 0,
    parameter  int DataBits = 32,
    localparam int RowBits  = ouro_board_pkg::RowBits
) (
    input  logic                          clk_i,
    input  logic                          rst_i,
    input  logic                          request_valid_i,
    input  ouro_board_pkg::frame_t        request_i,
    input  logic [6:0]                    reply_kind_i,
    input  logic [RowBits-1:0]            reply_row_i,
    output logic [63:0]                   reply_o,          // two cycles later
    input  logic                          fetch_i,
    input  logic                          running_i,
    input  logic [31:0]                   cycle_i,
    input  logic [31:0]                   next_cycle_i,
    output logic                          send_tvalid_o,
    input  logic                          send_tready_i,
    output logic [DataBits-1:0]           send_tdata_o,
    output logic [DataBits/8-1:0]         send_tkeep_o,
    output logic                          send_tlast_o,
    output logic [ouro_pkg::NodeBits-1:0] send_tdest_o,
    output logic [Nodes:0]                send_tuser_o,
    input  logic                          dropped_i,
    input  logic                          receive_tvalid_i,
    input  logic [DataBits-1:0]           receive_tdata_i,
    input  logic [DataBits/8-1:0]         receive_tkeep_i,
    input  logic                          receive_tlast_i,
    input  logic [3:0]                    receive_tid_i,
    input  logic                          receive_tuser_i
);
  logic generated_valid, appends;
  logic [63:0] generated;
  assign appends = request_valid_i && request_i.kind == ouro_board_pkg::KindAppend && request_i.node == 4'(Node);
  ouro_generator #(
      .Nodes(Nodes),
      .Node (Node)
  ) generator (
      .clk_i,
      .rst_i,
      .start_i   (request_valid_i && request_i.kind == ouro_board_pkg::KindGenerate),
      .seed_i    (request_i.data[30:0]),
      .last_row_i(request_i.row),
      .valid_o   (generated_valid),
      .message_o (generated)
  );

  logic [63:0] message, delivery;
  logic [RowBits:0] messages, sent, deliveries;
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
      .row_i     (reply_row_i),
      .message_o (message),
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

  always_ff @(posedge clk_i) begin
    dropped_q <= !rst_i && (dropped_q || dropped_i);
    if (reply_kind_i == ouro_board_pkg::KindMessages) reply_o <= message;
    else if (reply_kind_i == ouro_board_pkg::KindDeliveries) reply_o <= delivery;
    else if (reply_kind_i != ouro_board_pkg::KindStatus) reply_o <= '0;
    else reply_o <= {cycle_i, dropped_q, overflowed, messages, sent, deliveries};
  end
endmodule
