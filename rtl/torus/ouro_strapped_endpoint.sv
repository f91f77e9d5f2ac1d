// One node's endpoint with its straps tied. It turns node numbers into coordinates and labels, without a register.
module ouro_strapped_endpoint #(
    parameter  int SizeX      = 2,
    parameter  int SizeY      = 2,
    parameter  int SizeZ      = 1,
    parameter  int Node       = 0,
    parameter  int FlitBits   = 32,
    parameter  int MaxBeats   = ouro_endpoint_pkg::DefaultMaxBeats,
    localparam int Nodes      = SizeX * SizeY * SizeZ,
    localparam int Dimensions = ouro_torus_pkg::dimensions_of(SizeY, SizeZ),
    localparam int Ports      = 2 * Dimensions
) (
    input  logic                                    clk_i,
    input  logic                                    rst_i,
    input  logic                                    s_axis_tvalid,
    output logic                                    s_axis_tready,
    input  logic [FlitBits-1:0]                     s_axis_tdata,
    input  logic [FlitBits/8-1:0]                   s_axis_tkeep,
    input  logic                                    s_axis_tlast,
    input  logic [ouro_pkg::NodeBits-1:0]           s_axis_tdest,
    input  logic [Nodes:0]                          s_axis_tuser,
    output logic [ouro_endpoint_pkg::FaultBits-1:0] dropped_o,
    output logic                                    m_axis_tvalid,
    input  logic                                    m_axis_tready,
    output logic [FlitBits-1:0]                     m_axis_tdata,
    output logic [FlitBits/8-1:0]                   m_axis_tkeep,
    output logic                                    m_axis_tlast,
    output logic [ouro_pkg::NodeBits-1:0]           m_axis_tid,
    output logic                                    m_axis_tuser,
    output logic [Ports*ouro_pkg::LocalBits-1:0]    inject_o,
    output logic [Ports*FlitBits-1:0]               inject_data_o,
    input  logic [Ports-1:0]                        inject_ready_i,
    input  logic [Ports*ouro_pkg::LocalBits-1:0]    tap_i,
    input  logic [Ports*FlitBits-1:0]               tap_data_i,
    output logic [Ports*ouro_pkg::Vcs-1:0]          tap_ready_o
);
  localparam int NodeBits = ouro_pkg::NodeBits;
  localparam int AddressBits = ouro_endpoint_pkg::AddressBits;
  localparam int Windows = ouro_endpoint_pkg::windows_of(Nodes);
  localparam int Labels = Windows * ouro_endpoint_pkg::WindowLabels;
  localparam int IndexBits = Nodes > 1 ? $clog2(Nodes) : 1;

  localparam int Label = ouro_torus_pkg::label_of(SizeX, SizeY, SizeZ, Node);
  localparam Place = ouro_torus_pkg::place_of(SizeX, SizeY, SizeZ, Node);
  localparam Neighbours = ouro_torus_pkg::neighbours_of(SizeX, SizeY, SizeZ, Node);
  localparam Served = ouro_multipath_pkg::served_of(SizeX, SizeY, SizeZ, Node);

  logic [Ports*Labels-1:0] served;
  for (genvar port = 0; port < Ports; port++) begin : gen_served
    assign served[port*Labels+:Labels] = Served[port*ouro_endpoint_pkg::MaxNodes+:Labels];
  end

  logic [Nodes-1:0] set;
  logic [Nodes*AddressBits-1:0] coordinates;
  for (genvar node = 0; node < Nodes; node++) begin : gen_address
    localparam int ItsLabel = ouro_torus_pkg::label_of(SizeX, SizeY, SizeZ, node);
    localparam ItsCoordinates = ouro_torus_pkg::coordinates_of(SizeX, SizeY, node);
    assign set[ItsLabel] = s_axis_tuser[1+node];
    assign coordinates[node*AddressBits+:AddressBits] = ItsCoordinates;
  end

  logic exists;
  logic [AddressBits-1:0] destination;
  always_comb begin
    exists      = 1'b0;
    destination = '0;
    for (int node = 0; node < Nodes; node++) begin
      if (s_axis_tdest[IndexBits-1:0] == IndexBits'(node)) begin
        exists      = s_axis_tdest[NodeBits-1:IndexBits] == '0;
        destination = coordinates[node*AddressBits+:AddressBits];
      end
    end
  end

  logic [AddressBits-1:0] unused_number;
  logic unused_idle;
  ouro_endpoint #(
      .Dimensions(Dimensions),
      .FlitBits  (FlitBits),
      .MaxBeats  (MaxBeats),
      .Windows   (Windows)
  ) endpoint (
      .clk_i,
      .rst_i,
      .nodes_i            ((NodeBits + 1)'(Nodes)),
      .node_i             (NodeBits'(Node)),
      .place_i            (Place),
      .label_i            (Label[NodeBits-1:0]),
      .neighbours_i       (Neighbours[Ports*ouro_pkg::NeighbourBits-1:0]),
      .served_i           (served),
      .send_valid_i       (s_axis_tvalid),
      .send_ready_o       (s_axis_tready),
      .send_data_i        (s_axis_tdata),
      .send_keep_i        (s_axis_tkeep),
      .send_last_i        (s_axis_tlast),
      .send_multicast_i   (s_axis_tuser[0]),
      .send_exists_i      (exists),
      .send_destination_i (destination),
      .send_set_i         (Labels'(set)),
      .dropped_o,
      .receive_valid_o    (m_axis_tvalid),
      .receive_ready_i    (m_axis_tready),
      .receive_data_o     (m_axis_tdata),
      .receive_keep_o     (m_axis_tkeep),
      .receive_last_o     (m_axis_tlast),
      .receive_source_o   (m_axis_tid),
      .receive_multicast_o(m_axis_tuser),
      .receive_number_o   (unused_number),
      .inject_o,
      .inject_data_o,
      .inject_ready_i,
      .tap_i,
      .tap_data_i,
      .tap_ready_o,
      .idle_o             (unused_idle)
  );
endmodule
