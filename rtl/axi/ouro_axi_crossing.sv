// Carries the five channels of an AXI4 port between a manager's clock and a subordinate's. See ouro_crossing.
//
// `forth_t` holds what the manager drives and `back_t` what the subordinate does: for each channel, such as `aw`, the
// members `aw`, `aw_valid` and `aw_ready`.
module ouro_axi_crossing #(
    parameter type forth_t = logic,
    parameter type back_t  = logic,
    parameter bit  Crosses = 1'b1
) (
    input  logic   manager_clk_i,
    input  logic   manager_clear_i,
    input  forth_t manager_i,
    output back_t  manager_o,
    input  logic   subordinate_clk_i,
    input  logic   subordinate_clear_i,
    output forth_t subordinate_o,
    input  back_t  subordinate_i
);
  ouro_crossing #(.Bits($bits(manager_i.aw)), .Crosses(Crosses)) aw (
      .from_clk_i(manager_clk_i), .from_clear_i(manager_clear_i),
      .valid_i(manager_i.aw_valid), .ready_o(manager_o.aw_ready), .data_i(manager_i.aw),
      .to_clk_i(subordinate_clk_i), .to_clear_i(subordinate_clear_i),
      .valid_o(subordinate_o.aw_valid), .ready_i(subordinate_i.aw_ready), .data_o(subordinate_o.aw)
  );
  ouro_crossing #(.Bits($bits(manager_i.w)), .Crosses(Crosses)) w (
      .from_clk_i(manager_clk_i), .from_clear_i(manager_clear_i),
      .valid_i(manager_i.w_valid), .ready_o(manager_o.w_ready), .data_i(manager_i.w),
      .to_clk_i(subordinate_clk_i), .to_clear_i(subordinate_clear_i),
      .valid_o(subordinate_o.w_valid), .ready_i(subordinate_i.w_ready), .data_o(subordinate_o.w)
  );
  ouro_crossing #(.Bits($bits(subordinate_i.b)), .Crosses(Crosses)) b (
      .from_clk_i(subordinate_clk_i), .from_clear_i(subordinate_clear_i),
      .valid_i(subordinate_i.b_valid), .ready_o(subordinate_o.b_ready), .data_i(subordinate_i.b),
      .to_clk_i(manager_clk_i), .to_clear_i(manager_clear_i),
      .valid_o(manager_o.b_valid), .ready_i(manager_i.b_ready), .data_o(manager_o.b)
  );
  ouro_crossing #(.Bits($bits(manager_i.ar)), .Crosses(Crosses)) ar (
      .from_clk_i(manager_clk_i), .from_clear_i(manager_clear_i),
      .valid_i(manager_i.ar_valid), .ready_o(manager_o.ar_ready), .data_i(manager_i.ar),
      .to_clk_i(subordinate_clk_i), .to_clear_i(subordinate_clear_i),
      .valid_o(subordinate_o.ar_valid), .ready_i(subordinate_i.ar_ready), .data_o(subordinate_o.ar)
  );
  ouro_crossing #(.Bits($bits(subordinate_i.r)), .Crosses(Crosses)) r (
      .from_clk_i(subordinate_clk_i), .from_clear_i(subordinate_clear_i),
      .valid_i(subordinate_i.r_valid), .ready_o(subordinate_o.r_ready), .data_i(subordinate_i.r),
      .to_clk_i(manager_clk_i), .to_clear_i(manager_clear_i),
      .valid_o(manager_o.r_valid), .ready_i(manager_i.r_ready), .data_o(manager_o.r)
  );
endmodule
