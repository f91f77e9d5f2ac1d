// Takes every beat of an AXI4-Stream at once, checks its bytes, and logs each packet.
module ouro_checker #(
    parameter  int DataBits = 32,
    localparam int RowBits  = ouro_board_pkg::RowBits
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic [31:0]           cycle_i,
    input  logic                  tvalid_i,
    input  logic [DataBits-1:0]   tdata_i,
    input  logic [DataBits/8-1:0] tkeep_i,
    input  logic                  tlast_i,
    input  logic [3:0]            tid_i,
    input  logic                  tuser_i,
    input  logic [RowBits-1:0]    row_i,
    output logic [63:0]           delivery_o,    // of that row, a cycle later
    output logic [RowBits:0]      deliveries_o,
    output logic                  overflowed_o
);
  localparam int Bytes = DataBits / 8;

  (* no_rw_check *) logic [63:0] log_q[1<<RowBits];
  logic in_packet_q, ended_q, corrupt_q, multicast_q, corrupt;
  logic [14:0] bytes_q, bytes_before;
  logic [7:0] tag_q, tag, kept;
  logic [3:0] source_q;

  always_comb begin
    bytes_before = in_packet_q ? bytes_q : '0;
    tag          = in_packet_q ? tag_q : tkeep_i[0] ? tdata_i[7:0] : '0;
    corrupt      = in_packet_q && corrupt_q;
    kept         = '0;
    if (tvalid_i) begin
      for (int i = 0; i < Bytes; i++) begin
        if (tkeep_i[i]) begin
          kept = 8'(i + 1);
          if (tdata_i[8*i+:8] != ouro_board_pkg::payload_byte(tag, tid_i, bytes_before[7:0] + 8'(i))) corrupt = 1'b1;
        end
      end
    end
  end

  ouro_board_pkg::delivery_t delivery;
  assign delivery = {cycle_i, corrupt_q, bytes_q, multicast_q, 7'(source_q), tag_q};

  always_ff @(posedge clk_i) begin
    if (ended_q && !deliveries_o[RowBits]) log_q[deliveries_o[RowBits-1:0]] <= delivery;
    delivery_o <= log_q[row_i];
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
    if (ended_q && deliveries_o[RowBits]) overflowed_o <= 1'b1;
    else if (ended_q) deliveries_o <= deliveries_o + 1'b1;
    if (rst_i) {in_packet_q, ended_q, deliveries_o, overflowed_o} <= '0;
  end
endmodule
