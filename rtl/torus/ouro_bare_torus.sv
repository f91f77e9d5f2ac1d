// Routers wired into a torus or a mesh, with every injection port and delivery tap brought out.
//
// Each port below is the router's port of that name, by node number; ouro_router states the handshakes.
module ouro_bare_torus
  import ouro_pkg::*;
  import ouro_torus_pkg::*;
#(
    parameter  int SizeX      = 2,
    parameter  int SizeY      = 2,
    parameter  int SizeZ      = 1,
    parameter  int Dimensions = dimensions_of(SizeY, SizeZ),
    parameter  int FlitBits   = 32,
    parameter  int Depth      = 8,
    parameter  int Vcs        = 6,
    parameter  bit TwoOrders  = 1'b1,
    parameter  bit Mesh       = 1'b0,
    parameter  int HopCycles  = 2,
    parameter  int LinkCycles = 0,
    localparam int Nodes      = SizeX * SizeY * SizeZ,
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                                         clk_i,
    input  logic                                         rst_i,
    input  inject_t [Nodes-1:0][Ports-1:0]               inject_i,
    input  logic    [Nodes-1:0][Ports-1:0][FlitBits-1:0] inject_data_i,
    output logic    [Nodes-1:0][Ports-1:0]               inject_ready_o,
    output tap_t    [Nodes-1:0][Ports-1:0]               tap_o,
    output logic    [Nodes-1:0][Ports-1:0][FlitBits-1:0] tap_data_o,
    input  logic    [Nodes-1:0][Ports-1:0][Vcs-1:0]      tap_ready_i,
    output logic    [Nodes-1:0]                          idle_o
);
  localparam int MaxSide = 1 << $bits(coordinate_t);
  localparam int MaxNodes = 1 << $bits(node_t);

  if (SizeX < 1 || SizeX > MaxSide || SizeY < 1 || SizeY > MaxSide || SizeZ < 1 || SizeZ > MaxSide) begin : gen_bad_side
    $error("ouro_bare_torus: SizeX, SizeY and SizeZ must be 1 to 64");
  end else if (Nodes > MaxNodes) begin : gen_bad_nodes
    $error("ouro_bare_torus: a torus has at most 4096 nodes");
  end else if (Dimensions < dimensions_of(SizeY, SizeZ)) begin : gen_bad_dimensions
    $error("ouro_bare_torus: Dimensions must cover every side above 1");
  end else if (LinkCycles < 0 || LinkCycles > MaxLinkCycles) begin : gen_bad_link_cycles
    $error("ouro_bare_torus: LinkCycles must be 0 to 8");
  end else begin : gen_torus
    // What each router sends.
    link_t [Ports-1:0] links[Nodes];
    logic [Ports-1:0][FlitBits-1:0] link_data[Nodes];

    for (genvar node = 0; node < Nodes; node++) begin : gen_node
      localparam place_t Place = place_of(SizeX, SizeY, SizeZ, node, Mesh);
      localparam int Label = label_of(SizeX, SizeY, SizeZ, node, Mesh);
      localparam neighbour_t [MaxPorts-1:0] Neighbours = neighbours_of(SizeX, SizeY, SizeZ, node, Mesh);

      place_t place;
      always_comb begin
        place = Place;
        place.two_orders = TwoOrders;
      end

      link_t [Ports-1:0] sent, arriving;
      logic [Ports-1:0][FlitBits-1:0] sent_data, arriving_data;
      for (genvar port = 0; port < Ports; port++) begin : gen_link
        localparam int Neighbour = neighbour_of(SizeX, SizeY, SizeZ, node, port);
        localparam bit IsThere = !Mesh || !link_wraps(SizeX, SizeY, SizeZ, node, port);
        assign sent[port]      = IsThere ? links[Neighbour][port^1] : '0;
        assign sent_data[port] = IsThere ? link_data[Neighbour][port^1] : '0;
      end

      logic router_is_idle, links_are_idle;
      assign idle_o[node] = router_is_idle && links_are_idle;
      if (LinkCycles == 0) begin : gen_wires
        assign {arriving, arriving_data, links_are_idle} = {sent, sent_data, 1'b1};
      end else begin : gen_registers
        ouro_link_registers #(
            .Ports     (Ports),
            .FlitBits  (FlitBits),
            .LinkCycles(LinkCycles)
        ) registers (
            .clk_i,
            .rst_i,
            .cycles_i   (link_cycles_t'(LinkCycles)),
            .link_i     (sent),
            .link_data_i(sent_data),
            .link_o     (arriving),
            .link_data_o(arriving_data),
            .idle_o     (links_are_idle)
        );
      end

      // Only a waveform reads the probe, so synthesis removes it.
      port_probe_t [Ports-1:0] unused_probe;
      ouro_router #(
          .Dimensions(Dimensions),
          .FlitBits  (FlitBits),
          .Depth     (Depth),
          .Vcs       (Vcs),
          .HopCycles (HopCycles)
      ) router (
          .clk_i,
          .rst_i,
          .place_i       (place),
          .label_i       (node_t'(Label)),
          .neighbours_i  (Neighbours[Ports-1:0]),
          .credits_i     (credits_t'(Depth)),
          .link_i        (arriving),
          .link_data_i   (arriving_data),
          .link_o        (links[node]),
          .link_data_o   (link_data[node]),
          .inject_i      (inject_i[node]),
          .inject_data_i (inject_data_i[node]),
          .inject_ready_o(inject_ready_o[node]),
          .tap_o         (tap_o[node]),
          .tap_data_o    (tap_data_o[node]),
          .tap_ready_i   (tap_ready_i[node]),
          .idle_o        (router_is_idle),
          .probe_i       (1'b1),
          .probe_o       (unused_probe)
      );
    end
  end
endmodule
