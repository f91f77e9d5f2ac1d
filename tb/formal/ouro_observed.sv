// ouro_router as its users see it, to tell whether a mutant behaves like the original.
//
// It starts with a reset, and wires that mean nothing read as zero. Its inputs are otherwise free, even to break the
// protocol, so it may find a difference that no network could provoke but never misses one.
module ouro_observed #(
    parameter  int Dimensions = 2,
    parameter  int FlitBits   = 32,
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                                     clk_i,
    input  logic                                     rst_i,
    input  logic [15:0]                              mutant_i,
    input  ouro_pkg::place_t                         place_i,
    input  logic [ouro_pkg::NodeBits-1:0]            label_i,
    input  logic [Ports*ouro_pkg::NeighbourBits-1:0] neighbours_i,
    input  logic [4:0]                               credits_i,
    input  logic [Ports*ouro_pkg::LinkBits-1:0]      link_i,
    input  logic [Ports*FlitBits-1:0]                link_data_i,
    input  logic [Ports*ouro_pkg::LocalBits-1:0]     inject_i,
    input  logic [Ports*FlitBits-1:0]                inject_data_i,
    input  logic [Ports*ouro_pkg::Vcs-1:0]           tap_ready_i,
    input  logic                                     probe_i,
    output logic [Ports*ouro_pkg::LinkBits-1:0]      link_o,
    output logic [Ports*FlitBits-1:0]                link_data_o,
    output logic [Ports-1:0]                         inject_ready_o,
    output logic [Ports*ouro_pkg::LocalBits-1:0]     tap_o,
    output logic [Ports*FlitBits-1:0]                tap_data_o,
    output logic                                     idle_o,
    output logic [Ports*ouro_pkg::PortProbeBits-1:0] probe_o
);
  logic started_q = 1'b0;
  always_ff @(posedge clk_i) started_q <= 1'b1;

  logic [Ports*FlitBits-1:0] link_data, tap_data;
  ouro_router router (
      .rst_i      (rst_i || !started_q),
      .link_data_o(link_data),
      .tap_data_o (tap_data),
      .*
  );

  ouro_pkg::link_t link;
  ouro_pkg::local_t tap;
  always_comb begin
    for (int port = 0; port < Ports; port++) begin
      link = link_o[port*ouro_pkg::LinkBits+:ouro_pkg::LinkBits];
      tap = tap_o[port*ouro_pkg::LocalBits+:ouro_pkg::LocalBits];
      link_data_o[port*FlitBits+:FlitBits] = link.valid ? link_data[port*FlitBits+:FlitBits] : '0;
      tap_data_o[port*FlitBits+:FlitBits] = tap.valid ? tap_data[port*FlitBits+:FlitBits] : '0;
    end
  end
endmodule
