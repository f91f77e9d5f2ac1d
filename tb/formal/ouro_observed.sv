// ouro_router as its users see it, to tell whether a mutant behaves like the original.
//
// It starts with a reset, and wires that mean nothing read as zero. Its inputs are otherwise free, even to break the
// protocol, so it may find a difference that no network could provoke but never misses one.
module ouro_observed
  import ouro_pkg::*;
#(
    parameter  int Dimensions = 2,
    parameter  int FlitBits   = 32,
    parameter  int Vcs        = 6,
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                                  clk_i,
    input  logic                                  rst_i,
    input  logic        [15:0]                    mutant_i,
    input  place_t                                place_i,
    input  node_t                                 label_i,
    input  neighbour_t  [Ports-1:0]               neighbours_i,
    input  credits_t                              credits_i,
    input  link_t       [Ports-1:0]               link_i,
    input  logic        [Ports-1:0][FlitBits-1:0] link_data_i,
    input  inject_t     [Ports-1:0]               inject_i,
    input  logic        [Ports-1:0][FlitBits-1:0] inject_data_i,
    input  logic        [Ports-1:0][Vcs-1:0]      tap_ready_i,
    input  logic                                  probe_i,
    output link_t       [Ports-1:0]               link_o,
    output logic        [Ports-1:0][FlitBits-1:0] link_data_o,
    output logic        [Ports-1:0]               inject_ready_o,
    output tap_t        [Ports-1:0]               tap_o,
    output logic        [Ports-1:0][FlitBits-1:0] tap_data_o,
    output logic                                  idle_o,
    output port_probe_t [Ports-1:0]               probe_o
);
  logic started_q = 1'b0;
  always_ff @(posedge clk_i) started_q <= 1'b1;

  logic [Ports-1:0][FlitBits-1:0] link_data, tap_data;
  ouro_router router (
      .rst_i      (rst_i || !started_q),
      .link_data_o(link_data),
      .tap_data_o (tap_data),
      .*
  );

  for (genvar port = 0; port < Ports; port++) begin : gen_port
    assign link_data_o[port] = link_o[port].flit.valid ? link_data[port] : '0;
    assign tap_data_o[port]  = tap_o[port].valid ? tap_data[port] : '0;
  end
endmodule
