// Clears both sides of a node's crossings at once, however slow its clock is, and lets each go on its own clock.
module ouro_crossing_reset (
    input  logic clk_i,
    input  logic rst_i,         // synchronous; one cycle is enough
    input  logic node_clk_i,
    output logic clear_o,
    output logic node_clear_o
);
  logic crossing_clear_q;  // a register has no glitches
  (* async_reg = "true" *) logic unsettled_clear_q, settled_clear_q;
  assign clear_o      = crossing_clear_q;
  assign node_clear_o = settled_clear_q;

  always_ff @(posedge clk_i) crossing_clear_q <= rst_i;

  always_ff @(posedge node_clk_i or posedge crossing_clear_q) begin
    if (crossing_clear_q) {settled_clear_q, unsettled_clear_q} <= '1;
    else {settled_clear_q, unsettled_clear_q} <= {unsettled_clear_q, 1'b0};
  end
endmodule
