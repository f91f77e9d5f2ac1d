// Carries a channel with valid and ready from one clock to an unrelated one, at the full rate of the slower.
// Without `Crosses` it is wires.
//
// Only Gray-coded counts are synchronized; an entry is read once its count has come over. The constraints in
// rtl/constraints find the registers by their names here. Both clears come from one ouro_crossing_reset.
module ouro_crossing #(
    parameter int Bits    = 1,
    parameter bit Crosses = 1'b1
) (
    input  logic            from_clk_i,
    input  logic            from_clear_i,  // asynchronous
    input  logic            valid_i,
    output logic            ready_o,
    input  logic [Bits-1:0] data_i,
    input  logic            to_clk_i,
    input  logic            to_clear_i,    // asynchronous
    output logic            valid_o,
    input  logic            ready_i,
    output logic [Bits-1:0] data_o
);
  if (!Crosses) begin : gen_wires
    logic unused;
    assign unused  = ^{from_clk_i, from_clear_i, to_clk_i, to_clear_i};
    assign ready_o = ready_i;
    assign valid_o = valid_i;
    assign data_o  = data_i;
  end else begin : gen_queue
    localparam int PlaceBits = 3;  // eight entries cover the round trip of a count
    typedef logic [PlaceBits:0] count_t;
    localparam count_t GrayLap = count_t'(2'b11) << (PlaceBits - 1);  // the bits that differ between laps

    logic [Bits-1:0] crossing_entries_q[1<<PlaceBits];
    count_t written_d, written_q, read_d, read_q, crossing_written_q, crossing_read_q;
    (* async_reg = "true" *) count_t unsettled_written_q, settled_written_q, unsettled_read_q, settled_read_q;
    logic ready_q, valid_q, writes, reads;
    logic [Bits-1:0] crossed_data_q;

    assign writes    = valid_i && ready_q;
    assign written_d = written_q + count_t'(writes);
    assign ready_o   = ready_q;

    always_ff @(posedge from_clk_i) if (writes) crossing_entries_q[written_q[PlaceBits-1:0]] <= data_i;

    always_ff @(posedge from_clk_i or posedge from_clear_i) begin
      if (from_clear_i) begin
        {written_q, crossing_written_q, unsettled_read_q, settled_read_q, ready_q} <= '0;
      end else begin
        written_q          <= written_d;
        crossing_written_q <= written_d ^ (written_d >> 1);
        unsettled_read_q   <= crossing_read_q;
        settled_read_q     <= unsettled_read_q;
        ready_q            <= (written_d ^ (written_d >> 1)) != (settled_read_q ^ GrayLap);
      end
    end

    assign reads   = crossing_read_q != settled_written_q && (!valid_q || ready_i);
    assign read_d  = read_q + count_t'(reads);
    assign valid_o = valid_q;
    assign data_o  = crossed_data_q;

    always_ff @(posedge to_clk_i or posedge to_clear_i) begin
      if (to_clear_i) begin
        {read_q, crossing_read_q, unsettled_written_q, settled_written_q, valid_q, crossed_data_q} <= '0;
      end else begin
        read_q              <= read_d;
        crossing_read_q     <= read_d ^ (read_d >> 1);
        unsettled_written_q <= crossing_written_q;
        settled_written_q   <= unsettled_written_q;
        valid_q             <= reads || (valid_q && !ready_i);
        if (reads) crossed_data_q <= crossing_entries_q[read_q[PlaceBits-1:0]];
      end
    end
  end
endmodule
