// Routers wired into a torus, with every injection port and delivery tap brought out.
//
// Each port below is the router's port of that name, repeated by node number; ouro_router states the handshakes.
module ouro_bare_torus #(
    parameter  int SizeX      = 2,
    parameter  int SizeY      = 2,
    parameter  int SizeZ      = 1,
    parameter  int Dimensions = ouro_torus_pkg::dimensions_of(SizeY, SizeZ),
    parameter  int FlitBits   = 32,
    parameter  int Depth      = 4,
    localparam int Nodes      = SizeX * SizeY * SizeZ,
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                                       clk_i,
    input  logic                                       rst_i,
    input  logic [Nodes*Ports*ouro_pkg::LocalBits-1:0] inject_i,
    input  logic [Nodes*Ports*FlitBits-1:0]            inject_data_i,
    output logic [Nodes*Ports-1:0]                     inject_ready_o,
    output logic [Nodes*Ports*ouro_pkg::LocalBits-1:0] tap_o,
    output logic [Nodes*Ports*FlitBits-1:0]            tap_data_o,
    input  logic [Nodes*Ports*ouro_pkg::Vcs-1:0]       tap_ready_i,
    output logic [Nodes-1:0]                           idle_o
);
  localparam int LinkBits = ouro_pkg::LinkBits;
  localparam int LocalBits = ouro_pkg::LocalBits;
  localparam int MaxSide = 64;
  localparam int MaxNodes = 4096;

  if (SizeX < 1 || SizeX > MaxSide || SizeY < 1 || SizeY > MaxSide || SizeZ < 1 || SizeZ > MaxSide) begin : gen_bad_side
    $error("ouro_bare_torus: SizeX, SizeY and SizeZ must be 1 to 64");
  end else if (Nodes > MaxNodes) begin : gen_bad_nodes
    $error("ouro_bare_torus: a torus has at most 4096 nodes");
  end else if (Dimensions < ouro_torus_pkg::dimensions_of(SizeY, SizeZ)) begin : gen_bad_dimensions
    $error("ouro_bare_torus: Dimensions must cover every side above 1");
  end else begin : gen_torus
    // What each router sends.
    (* mem2reg *) logic [Ports*LinkBits-1:0] links[Nodes];
    (* mem2reg *) logic [Ports*FlitBits-1:0] link_data[Nodes];

    for (genvar node = 0; node < Nodes; node++) begin : gen_node
      localparam int Label = ouro_torus_pkg::label_of(SizeX, SizeY, SizeZ, node);
      localparam Place = ouro_torus_pkg::place_of(SizeX, SizeY, SizeZ, node);
      localparam Neighbours = ouro_torus_pkg::neighbours_of(SizeX, SizeY, SizeZ, node);

      logic [Ports*LinkBits-1:0] arriving;
      logic [Ports*FlitBits-1:0] arriving_data;
      for (genvar port = 0; port < Ports; port++) begin : gen_link
        localparam int Neighbour = ouro_torus_pkg::neighbour_of(SizeX, SizeY, SizeZ, node, port);
        assign arriving[port*LinkBits+:LinkBits] = links[Neighbour][(port^1)*LinkBits+:LinkBits];
        assign arriving_data[port*FlitBits+:FlitBits] = link_data[Neighbour][(port^1)*FlitBits+:FlitBits];
      end

      logic [Ports*ouro_pkg::PortProbeBits-1:0] unused_probe;
      ouro_router #(
          .Dimensions(Dimensions),
          .FlitBits  (FlitBits),
          .Depth     (Depth)
      ) router (
          .clk_i,
          .rst_i,
          .place_i       (Place),
          .label_i       (ouro_pkg::NodeBits'(Label)),
          .neighbours_i  ((Ports * ouro_pkg::NeighbourBits)'(Neighbours)),
          .credits_i     (5'(Depth)),
          .link_i        (arriving),
          .link_data_i   (arriving_data),
          .link_o        (links[node]),
          .link_data_o   (link_data[node]),
          .inject_i      (inject_i[node*Ports*LocalBits+:Ports*LocalBits]),
          .inject_data_i (inject_data_i[node*Ports*FlitBits+:Ports*FlitBits]),
          .inject_ready_o(inject_ready_o[node*Ports+:Ports]),
          .tap_o         (tap_o[node*Ports*LocalBits+:Ports*LocalBits]),
          .tap_data_o    (tap_data_o[node*Ports*FlitBits+:Ports*FlitBits]),
          .tap_ready_i   (tap_ready_i[node*Ports*ouro_pkg::Vcs+:Ports*ouro_pkg::Vcs]),
          .idle_o        (idle_o[node]),
          .probe_i       (1'b0),
          .probe_o       (unused_probe)
      );
    end
  end
endmodule
