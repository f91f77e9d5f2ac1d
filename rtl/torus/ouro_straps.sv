// What an endpoint knows of its torus: its straps, and other nodes' coordinates and labels. It has no register.
module ouro_straps
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int SizeX     = 2,
    parameter  int SizeY     = 2,
    parameter  int SizeZ     = 1,
    parameter  int Node      = 0,
    parameter  bit TwoOrders = 1'b1,
    parameter  bit Mesh      = 1'b0,
    localparam int Nodes     = SizeX * SizeY * SizeZ,
    localparam int Ports     = 2 * ouro_torus_pkg::dimensions_of(SizeY, SizeZ),
    localparam int Labels    = labels_of(Nodes),
    localparam int Numbers   = 1 << index_bits(Nodes)
) (
    output straps_t                      straps_o,
    output logic [Ports-1:0][Labels-1:0] served_o,
    output coordinates_t [Numbers-1:0]   coordinates_o,  // by node
    input  logic [Nodes-1:0]             nodes_i,        // a set
    output logic [Labels-1:0]            labels_o
);
  localparam int Label = ouro_torus_pkg::label_of(SizeX, SizeY, SizeZ, Node, Mesh);
  localparam place_t Place = ouro_torus_pkg::place_of(SizeX, SizeY, SizeZ, Node, Mesh);
  localparam neighbour_t [MaxPorts-1:0] Neighbours = ouro_torus_pkg::neighbours_of(SizeX, SizeY, SizeZ, Node, Mesh);
  localparam ouro_multipath_pkg::served_t Served = ouro_multipath_pkg::served_of(SizeX, SizeY, SizeZ, Node, Mesh);

  always_comb begin
    straps_o = '{node: node_t'(Node), label: node_t'(Label), place: Place, neighbours: Neighbours};
    straps_o.place.two_orders = TwoOrders;
  end

  for (genvar port = 0; port < Ports; port++) begin : gen_served
    assign served_o[port] = Served[port][Labels-1:0];
  end

  logic [Nodes-1:0] labels;
  assign labels_o = Labels'(labels);

  for (genvar node = 0; node < Numbers; node++) begin : gen_node
    localparam coordinates_t Coordinates = ouro_torus_pkg::coordinates_of(SizeX, SizeY, node % Nodes);
    assign coordinates_o[node] = Coordinates;
    if (node < Nodes) begin : gen_label
      localparam int ItsLabel = ouro_torus_pkg::label_of(SizeX, SizeY, SizeZ, node, Mesh);
      assign labels[ItsLabel] = nodes_i[node];
    end
  end
endmodule
