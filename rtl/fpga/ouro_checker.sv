// Takes every beat of an AXI4-Stream at once, checks its bytes, and logs each packet.
module ouro_checker
  import ouro_board_pkg::*;
#(
    parameter int DataBits = 32
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic [31:0]           cycle_i,
    input  logic                  tvalid_i,
    input  logic [DataBits-1:0]   tdata_i,
    input  logic [DataBits/8-1:0] tkeep_i,
    input  logic                  tlast_i,
    input  board_node_t           tid_i,
    input  logic                  tuser_i,
    input  row_t                  row_i,
    output delivery_t             delivery_o,    // of that row, a cycle later
    output rows_t                 deliveries_o,
    output logic                  overflowed_o
);
  localparam int Bytes = DataBits / 8;

  delivery_t delivery_q;
  rows_t deliveries_q;
  logic overflowed_q;
  assign delivery_o   = delivery_q;
  assign deliveries_o = deliveries_q;
  assign overflowed_o = overflowed_q;

  (* no_rw_check *) delivery_t log_q[1<<RowBits];
  logic in_packet_q, ended_q, corrupt_q, multicast_q, corrupt;
  logic [14:0] bytes_q, bytes_before;
  logic [7:0] tag_q, tag, kept;
  board_node_t source_q;

  always_comb begin
    bytes_before = in_packet_q ? bytes_q : '0;
    tag          = in_packet_q ? tag_q : tkeep_i[0] ? tdata_i[7:0] : '0;
    corrupt      = in_packet_q && corrupt_q;
    kept         = '0;
    if (tvalid_i) begin
      for (int i = 0; i < Bytes; i++) begin
        if (tkeep_i[i]) begin
          kept = 8'(i + 1);
          if (tdata_i[8*i+:8] != payload_byte(tag, tid_i, bytes_before[7:0] + 8'(i))) corrupt = 1'b1;
        end
      end
    end
  end

  delivery_t delivery;
  assign delivery = '{cycle: cycle_i, corrupt: corrupt_q, bytes: bytes_q, multicast: multicast_q,
                      source: 7'(source_q), tag: tag_q};

  always_ff @(posedge clk_i) begin
    if (ended_q && !deliveries_q[RowBits]) log_q[deliveries_q[RowBits-1:0]] <= delivery;
    delivery_q <= log_q[row_i];
  end

  always_ff @(posedge clk_i) begin
    ended_q <= tvalid_i && tlast_i;
    if (tvalid_i) begin
      in_packet_q <= !tlast_i;
      bytes_q     <= bytes_before + 15'(kept);
      tag_q       <= tag;
      corrupt_q   <= corrupt;
      source_q    <= tid_i;
      multicast_q <= tuser_i;
    end
    if (ended_q && deliveries_q[RowBits]) overflowed_q <= 1'b1;
    else if (ended_q) deliveries_q <= deliveries_q + 1'b1;
    if (rst_i) {in_packet_q, ended_q, deliveries_q, overflowed_q} <= '0;
  end
endmodule
