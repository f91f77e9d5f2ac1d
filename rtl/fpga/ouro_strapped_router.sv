// One node's router with its straps tied, as a torus holds it. This is what `scripts/synth router` measures.
module ouro_strapped_router
  import ouro_pkg::*;
  import ouro_torus_pkg::*;
#(
    parameter  int SizeX      = 8,
    parameter  int SizeY      = 8,
    parameter  int SizeZ      = 1,
    parameter  int Node       = 27,
    parameter  int FlitBits   = 32,
    parameter  int Depth      = 8,
    parameter  int Vcs        = 6,
    parameter  bit TwoOrders  = 1'b1,
    parameter  bit Mesh       = 1'b0,
    parameter  int HopCycles  = 2,
    localparam int Dimensions = dimensions_of(SizeY, SizeZ),
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                           clk_i,
    input  logic                           rst_i,
    input  link_t [Ports-1:0]              link_i,
    input  logic [Ports-1:0][FlitBits-1:0] link_data_i,
    output link_t [Ports-1:0]              link_o,
    output logic [Ports-1:0][FlitBits-1:0] link_data_o,
    input  inject_t [Ports-1:0]            inject_i,
    input  logic [Ports-1:0][FlitBits-1:0] inject_data_i,
    output logic [Ports-1:0]               inject_ready_o,
    output tap_t [Ports-1:0]               tap_o,
    output logic [Ports-1:0][FlitBits-1:0] tap_data_o,
    input  logic [Ports-1:0][Vcs-1:0]      tap_ready_i,
    output logic                           idle_o
);
  localparam int Label = label_of(SizeX, SizeY, SizeZ, Node, Mesh);
  localparam place_t Place = place_of(SizeX, SizeY, SizeZ, Node, Mesh);
  localparam neighbour_t [MaxPorts-1:0] Neighbours = neighbours_of(SizeX, SizeY, SizeZ, Node, Mesh);

  if (Node < 0 || Node >= SizeX * SizeY * SizeZ) begin : gen_bad_node
    $error("ouro_strapped_router: Node must be on the torus");
  end

  place_t place;
  always_comb begin
    place = Place;
    place.two_orders = TwoOrders;
  end

  port_probe_t [Ports-1:0] unused_probe;
  ouro_router #(
      .Dimensions(Dimensions),
      .FlitBits  (FlitBits),
      .Depth     (Depth),
      .Vcs       (Vcs),
      .HopCycles (HopCycles)
  ) router (
      .place_i     (place),
      .label_i     (node_t'(Label)),
      .neighbours_i(Neighbours[Ports-1:0]),
      .credits_i   (credits_t'(Depth)),
      .probe_i     (1'b0),
      .probe_o     (unused_probe),
      .*
  );
endmodule
