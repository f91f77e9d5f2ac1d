// A torus with a traffic generator and a checker at each node, which `ouro board` drives through a serial line.
module ouro_board
  import ouro_pkg::*;
  import ouro_board_pkg::*;
#(
    parameter int SizeX        = 3,
    parameter int SizeY        = 3,
    parameter int SizeZ        = 1,
    parameter int DataBits     = 32,
    parameter int Depth        = 8,
    parameter int CyclesPerBit = 50,
    parameter int Vcs          = 6,
    parameter bit TwoOrders    = 1'b1,
    parameter int HopCycles    = 2
) (
    input  logic clk_i,
    input  logic rst_i,
    input  logic uart_rx_i,
    output logic uart_tx_o,
    output logic running_o,
    output logic corrupt_o   // a bad frame has come in since the last hello
);
  localparam int Nodes = SizeX * SizeY * SizeZ;
  localparam int Bytes = DataBits / 8;
  localparam identity_t Identity = '{
      protocol: 8'(Protocol),
      sides: {8'(SizeZ), 8'(SizeY), 8'(SizeX)},
      flit_bytes: 8'(Bytes),
      depth: 8'(Depth),
      vcs: 3'(Vcs),
      two_orders: TwoOrders,
      hop_cycles: 2'(HopCycles),
      max_beats: 10'(ouro_endpoint_pkg::DefaultMaxBeats)
  };

  if (Nodes < 2 || Nodes > MaxNodes) begin : gen_bad_nodes
    $error("ouro_board: SizeX * SizeY * SizeZ must be 2 to 16");
  end
  if (CyclesPerBit < 4) begin : gen_bad_rate
    $error("ouro_board: CyclesPerBit must be at least 4");
  end

  logic request_valid;
  frame_t request;
  kind_e reply_kind;
  board_node_t reply_node;
  row_t reply_row;
  word_t [Nodes-1:0] replies;
  word_t reply;
  always_comb begin
    reply = '0;
    for (int node = 0; node < Nodes; node++) if (reply_node == 4'(node)) reply = replies[node];
    if (reply_kind == KindHello) reply = Identity;
  end

  ouro_bridge #(
      .CyclesPerBit(CyclesPerBit)
  ) bridge (
      .clk_i,
      .rst_i,
      .uart_rx_i,
      .uart_tx_o,
      .request_valid_o(request_valid),
      .request_o      (request),
      .reply_kind_o   (reply_kind),
      .reply_node_o   (reply_node),
      .reply_row_o    (reply_row),
      .reply_data_i   (reply),
      .corrupt_o
  );

  // The players fetch their first messages while the start passes along `started_q`. The count stops at its end.
  logic clear_q;
  logic [2:0] started_q;
  logic [31:0] cycle_q, next_cycle_q;
  assign running_o = started_q[2];
  always_ff @(posedge clk_i) begin
    clear_q   <= rst_i || (request_valid && request.kind == KindHello);
    started_q <= {started_q[1:0], started_q[0] || (request_valid && request.kind == KindStart)};
    cycle_q   <= next_cycle_q;
    if (running_o && next_cycle_q != '1) next_cycle_q <= next_cycle_q + 1'b1;
    if (clear_q) {started_q, next_cycle_q} <= '0;
  end

  logic [Nodes-1:0] s_axis_tvalid, s_axis_tready, s_axis_tlast, m_axis_tvalid, m_axis_tlast, m_axis_tuser;
  logic [Nodes-1:0][DataBits-1:0] s_axis_tdata, m_axis_tdata;
  logic [Nodes-1:0][Bytes-1:0] s_axis_tkeep, m_axis_tkeep;
  node_t [Nodes-1:0] s_axis_tdest;
  // verilator lint_off UNUSEDSIGNAL
  node_t [Nodes-1:0] m_axis_tid;  // four bits name any node of a board
  // verilator lint_on UNUSEDSIGNAL
  logic [Nodes-1:0][Nodes:0] s_axis_tuser;
  ouro_endpoint_pkg::faults_t [Nodes-1:0] dropped;
  ouro_torus #(
      .SizeX    (SizeX),
      .SizeY    (SizeY),
      .SizeZ    (SizeZ),
      .DataBits (DataBits),
      .Depth    (Depth),
      .Vcs      (Vcs),
      .TwoOrders(TwoOrders),
      .HopCycles(HopCycles)
  ) torus (
      .aclk         (clk_i),
      .aresetn      (!clear_q),
      .m_axis_tready({Nodes{1'b1}}),
      .*
  );

  for (genvar node = 0; node < Nodes; node++) begin : gen_node
    ouro_board_node #(
        .Nodes   (Nodes),
        .Node    (node),
        .DataBits(DataBits)
    ) traffic (
        .clk_i,
        .rst_i           (clear_q),
        .request_valid_i (request_valid),
        .request_i       (request),
        .reply_kind_i    (reply_kind),
        .reply_row_i     (reply_row),
        .reply_o         (replies[node]),
        .fetch_i         (started_q[0]),
        .running_i       (running_o),
        .cycle_i         (cycle_q),
        .next_cycle_i    (next_cycle_q),
        .send_tvalid_o   (s_axis_tvalid[node]),
        .send_tready_i   (s_axis_tready[node]),
        .send_tdata_o    (s_axis_tdata[node]),
        .send_tkeep_o    (s_axis_tkeep[node]),
        .send_tlast_o    (s_axis_tlast[node]),
        .send_tdest_o    (s_axis_tdest[node]),
        .send_tuser_o    (s_axis_tuser[node]),
        .dropped_i       (dropped[node] != '0),
        .receive_tvalid_i(m_axis_tvalid[node]),
        .receive_tdata_i (m_axis_tdata[node]),
        .receive_tkeep_i (m_axis_tkeep[node]),
        .receive_tlast_i (m_axis_tlast[node]),
        .receive_tid_i   (board_node_t'(m_axis_tid[node])),
        .receive_tuser_i (m_axis_tuser[node])
    );
  end
endmodule
