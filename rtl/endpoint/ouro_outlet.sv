// Turns the flits of segments back into an AXI4-Stream. A header takes a cycle.
module ouro_outlet
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int FlitBits = 32,
    parameter  int Nodes    = WindowLabels,
    localparam int Bytes    = FlitBits / 8
) (
    input  logic                clk_i,
    input  logic                rst_i,
    input  logic                valid_i,
    output logic                ready_o,
    input  logic                head_i,
    input  logic                tail_i,
    input  logic                multicast_i,
    input  logic [FlitBits-1:0] flit_i,
    output logic                valid_o,
    input  logic                ready_i,
    output logic [FlitBits-1:0] data_o,
    output logic [Bytes-1:0]    keep_o,
    output logic                last_o,
    output node_t               id_o,
    output logic                multicast_o,
    output number_t             number_o      // a multicast's, among its source's
);
  header_t header_d, header_q;
  logic valid_q, last_q, multicast_q;
  node_t id, id_q;
  logic [FlitBits-1:0] data_q;
  logic [Bytes-1:0] keep_q;
  logic [$clog2(Bytes)-1:0] unused_bytes;

  assign header_d     = head_i ? flit_i[$bits(header_t)-1:0] : header_q;
  assign unused_bytes = tail_i && header_q.padded ? flit_i[FlitBits-8+:$clog2(Bytes)] : '0;
  assign ready_o      = !valid_q || ready_i;

  assign {valid_o, data_o, keep_o, last_o} = {valid_q, data_q, keep_q, last_q};
  assign {id_o, multicast_o, number_o}     = {id_q, multicast_q, number_t'(header_q.destination)};

  ouro_stream_ids #(.Nodes(Nodes)) ids (
      .clk_i, .rst_i, .arrives_i(valid_i && ready_o && head_i && multicast_i), .header_i(header_d), .id_o(id)
  );

  always_ff @(posedge clk_i) begin
    if (ready_o) valid_q <= valid_i && (!head_i || tail_i);
    if (ready_o && valid_i) begin
      if (head_i) id_q <= id;
      header_q    <= header_d;
      multicast_q <= multicast_i;
      data_q      <= flit_i;
      keep_q      <= head_i ? '0 : {Bytes{1'b1}} >> unused_bytes;
      last_q      <= tail_i && !header_d.relayed;
    end
    if (rst_i) {valid_q, id_q, multicast_q, data_q, keep_q, last_q} <= '0;
  end
endmodule
