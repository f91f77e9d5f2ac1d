// Delays what arrives on a router's links, flits and credits alike, so that a long wire has time.
module ouro_link_registers
  import ouro_pkg::*;
#(
    parameter int Ports      = 4,
    parameter int FlitBits   = 32,
    parameter int LinkCycles = 1    // 1 to 8
) (
    input  logic                           clk_i,
    input  logic                           rst_i,
    input  link_cycles_t                   cycles_i,     // a strap: how many of the registers to use, 1 to LinkCycles
    input  link_t [Ports-1:0]              link_i,
    input  logic [Ports-1:0][FlitBits-1:0] link_data_i,
    output link_t [Ports-1:0]              link_o,
    output logic [Ports-1:0][FlitBits-1:0] link_data_o,
    output logic                           idle_o        // no flit or credit is in a register
);
  // Stage 0 is the last.
  link_t [Ports-1:0] links_q[LinkCycles];
  logic [Ports-1:0][FlitBits-1:0] data_q[LinkCycles];
  assign link_o      = links_q[0];
  assign link_data_o = data_q[0];

  for (genvar stage = 0; stage < LinkCycles; stage++) begin : gen_stage
    localparam int Before = stage + 1 < LinkCycles ? stage + 1 : stage;
    always_ff @(posedge clk_i) begin
      if (link_cycles_t'(stage + 1) == cycles_i) {links_q[stage], data_q[stage]} <= {link_i, link_data_i};
      else if (link_cycles_t'(stage) < cycles_i) {links_q[stage], data_q[stage]} <= {links_q[Before], data_q[Before]};
      if (rst_i) links_q[stage] <= '0;
    end
  end

  always_comb begin
    idle_o = 1'b1;
    for (int stage = 0; stage < LinkCycles; stage++) if (links_q[stage] != '0) idle_o = 1'b0;
  end
endmodule
