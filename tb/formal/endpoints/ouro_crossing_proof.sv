// An ouro_crossing whose two clocks tick in any order. Each clock here is a free enable: the proof's script turns it
// into one for the registers on that clock.
module ouro_crossing_proof (
    input logic clk_i,
    input logic from_ticks_i, to_ticks_i, valid_i, choose_i, ready_i  // all free
);
  logic rst = 1'b1;
  always_ff @(posedge clk_i) rst <= 1'b0;

  logic mark, ready, valid, left_mark;
  ouro_crossing crossing (
      .from_clk_i(from_ticks_i), .from_clear_i(rst), .valid_i, .ready_o(ready), .data_i(mark),
      .to_clk_i(to_ticks_i), .to_clear_i(rst), .valid_o(valid), .ready_i, .data_o(left_mark)
  );

  ouro_no_loss #(.Capacity(9)) claim (
      .clk_i, .rst_i(rst), .choose_i, .enters_i(from_ticks_i && valid_i && ready), .mark_o(mark),
      .leaves_i(to_ticks_i && valid && ready_i), .mark_i(left_mark)
  );
endmodule
