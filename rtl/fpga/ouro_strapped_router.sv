// One node's router with its straps tied, as a torus holds it. This is what `scripts/synth router` measures.
module ouro_strapped_router #(
    parameter  int SizeX      = 8,
    parameter  int SizeY      = 8,
    parameter  int SizeZ      = 1,
    parameter  int Node       = 27,
    parameter  int FlitBits   = 32,
    parameter  int Depth      = 4,
    localparam int Dimensions = ouro_torus_pkg::dimensions_of(SizeY, SizeZ),
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                                 clk_i,
    input  logic                                 rst_i,
    input  logic [Ports*ouro_pkg::LinkBits-1:0]  link_i,
    input  logic [Ports*FlitBits-1:0]            link_data_i,
    output logic [Ports*ouro_pkg::LinkBits-1:0]  link_o,
    output logic [Ports*FlitBits-1:0]            link_data_o,
    input  logic [Ports*ouro_pkg::LocalBits-1:0] inject_i,
    input  logic [Ports*FlitBits-1:0]            inject_data_i,
    output logic [Ports-1:0]                     inject_ready_o,
    output logic [Ports*ouro_pkg::LocalBits-1:0] tap_o,
    output logic [Ports*FlitBits-1:0]            tap_data_o,
    input  logic [Ports*ouro_pkg::Vcs-1:0]       tap_ready_i,
    output logic                                 idle_o
);
  localparam int Label = ouro_torus_pkg::label_of(SizeX, SizeY, SizeZ, Node);
  localparam Place = ouro_torus_pkg::place_of(SizeX, SizeY, SizeZ, Node);
  localparam Neighbours = ouro_torus_pkg::neighbours_of(SizeX, SizeY, SizeZ, Node);

  logic [Ports*ouro_pkg::PortProbeBits-1:0] unused_probe;
  ouro_router #(
      .Dimensions(Dimensions),
      .FlitBits  (FlitBits),
      .Depth     (Depth)
  ) router (
      .clk_i,
      .rst_i,
      .place_i     (Place),
      .label_i     (Label[ouro_pkg::NodeBits-1:0]),
      .neighbours_i(Neighbours[Ports*ouro_pkg::NeighbourBits-1:0]),
      .credits_i   (5'(Depth)),
      .link_i,
      .link_data_i,
      .link_o,
      .link_data_o,
      .inject_i,
      .inject_data_i,
      .inject_ready_o,
      .tap_o,
      .tap_data_o,
      .tap_ready_i,
      .idle_o,
      .probe_i     (1'b0),
      .probe_o     (unused_probe)
  );
endmodule
