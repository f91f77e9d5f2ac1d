// One node's two routers with their endpoint, as `ouro_axi_torus` holds them with its default address map. This is what
// `scripts/synth axi-node` measures.
module ouro_strapped_axi_node
  import ouro_pkg::*;
  import ouro_axi_pkg::*;
#(
    parameter  int SizeX        = 8,
    parameter  int SizeY        = 8,
    parameter  int SizeZ        = 1,
    parameter  int Node         = 27,
    parameter  int DataBits     = 32,
    parameter  int AddressBits  = 32,
    parameter  int IdBits       = 4,
    parameter  int Outstanding  = 8,
    parameter  int MaxBeats     = ouro_endpoint_pkg::DefaultMaxBeats,
    parameter  int Depth        = 8,
    parameter  int Vcs          = 6,
    parameter  bit TwoOrders    = 1'b1,
    parameter  bit Mesh         = 1'b0,
    parameter  int HopCycles    = 2,
    parameter  bit NodeClocks   = 1'b0,
    localparam int Nodes        = SizeX * SizeY * SizeZ,
    localparam int Ports        = 2 * ouro_torus_pkg::dimensions_of(SizeY, SizeZ),
    localparam int RequestBits  = request_bits_of(DataBits, AddressBits),
    localparam int ResponseBits = DataBits + $bits(response_t)
) (
    input  logic                                clk_i,
    input  logic                                rst_i,
    input  logic                                node_clk_i,
    // From the node's manager.
    input  logic                                s_axi_awvalid,
    output logic                                s_axi_awready,
    input  logic [IdBits-1:0]                   s_axi_awid,
    input  logic [AddressBits-1:0]              s_axi_awaddr,
    input  logic [7:0]                          s_axi_awlen,
    input  logic [2:0]                          s_axi_awsize,
    input  logic [1:0]                          s_axi_awburst,
    input  logic [3:0]                          s_axi_awcache,
    input  logic [2:0]                          s_axi_awprot,
    input  logic [Nodes:0]                      s_axi_awuser,  // {a bit for each node, write to those}
    input  logic                                s_axi_wvalid,
    output logic                                s_axi_wready,
    input  logic [DataBits-1:0]                 s_axi_wdata,
    input  logic [DataBits/8-1:0]               s_axi_wstrb,
    input  logic                                s_axi_wlast,
    output logic                                s_axi_bvalid,
    input  logic                                s_axi_bready,
    output logic [IdBits-1:0]                   s_axi_bid,
    output logic [1:0]                          s_axi_bresp,
    input  logic                                s_axi_arvalid,
    output logic                                s_axi_arready,
    input  logic [IdBits-1:0]                   s_axi_arid,
    input  logic [AddressBits-1:0]              s_axi_araddr,
    input  logic [7:0]                          s_axi_arlen,
    input  logic [2:0]                          s_axi_arsize,
    input  logic [1:0]                          s_axi_arburst,
    input  logic [3:0]                          s_axi_arcache,
    input  logic [2:0]                          s_axi_arprot,
    output logic                                s_axi_rvalid,
    input  logic                                s_axi_rready,
    output logic [IdBits-1:0]                   s_axi_rid,
    output logic [DataBits-1:0]                 s_axi_rdata,
    output logic [1:0]                          s_axi_rresp,
    output logic                                s_axi_rlast,
    // To the node's subordinate.
    output logic                                m_axi_awvalid,
    input  logic                                m_axi_awready,
    output logic [IdBits-1:0]                   m_axi_awid,
    output logic [AddressBits-1:0]              m_axi_awaddr,
    output logic [7:0]                          m_axi_awlen,
    output logic [2:0]                          m_axi_awsize,
    output logic [1:0]                          m_axi_awburst,
    output logic [3:0]                          m_axi_awcache,
    output logic [2:0]                          m_axi_awprot,
    output logic                                m_axi_wvalid,
    input  logic                                m_axi_wready,
    output logic [DataBits-1:0]                 m_axi_wdata,
    output logic [DataBits/8-1:0]               m_axi_wstrb,
    output logic                                m_axi_wlast,
    input  logic                                m_axi_bvalid,
    output logic                                m_axi_bready,
    input  logic [IdBits-1:0]                   m_axi_bid,
    input  logic [1:0]                          m_axi_bresp,
    output logic                                m_axi_arvalid,
    input  logic                                m_axi_arready,
    output logic [IdBits-1:0]                   m_axi_arid,
    output logic [AddressBits-1:0]              m_axi_araddr,
    output logic [7:0]                          m_axi_arlen,
    output logic [2:0]                          m_axi_arsize,
    output logic [1:0]                          m_axi_arburst,
    output logic [3:0]                          m_axi_arcache,
    output logic [2:0]                          m_axi_arprot,
    input  logic                                m_axi_rvalid,
    output logic                                m_axi_rready,
    input  logic [IdBits-1:0]                   m_axi_rid,
    input  logic [DataBits-1:0]                 m_axi_rdata,
    input  logic [1:0]                          m_axi_rresp,
    input  logic                                m_axi_rlast,
    // The links.
    input  link_t [Ports-1:0]                   request_link_i,
    input  logic [Ports-1:0][RequestBits-1:0]   request_link_data_i,
    output link_t [Ports-1:0]                   request_link_o,
    output logic [Ports-1:0][RequestBits-1:0]   request_link_data_o,
    input  link_t [Ports-1:0]                   response_link_i,
    input  logic [Ports-1:0][ResponseBits-1:0]  response_link_data_i,
    output link_t [Ports-1:0]                   response_link_o,
    output logic [Ports-1:0][ResponseBits-1:0]  response_link_data_o
);
  // These have the names of the endpoint's ports.
  inject_t [Ports-1:0] request_inject_o;
  tap_t [Ports-1:0] request_tap_i;
  logic [Ports-1:0][RequestBits-1:0] request_inject_data_o, request_tap_data_i;
  logic [Ports-1:0] request_inject_ready_i;
  logic [Ports-1:0][Vcs-1:0] request_tap_ready_o;
  logic unused_request_idle;
  ouro_strapped_router #(
      .SizeX(SizeX), .SizeY(SizeY), .SizeZ(SizeZ), .Node(Node), .FlitBits(RequestBits), .Depth(Depth), .Vcs(Vcs),
      .TwoOrders(TwoOrders), .Mesh(Mesh), .HopCycles(HopCycles)
  ) requests (
      .clk_i, .rst_i, .idle_o(unused_request_idle),
      .link_i(request_link_i), .link_data_i(request_link_data_i),
      .link_o(request_link_o), .link_data_o(request_link_data_o),
      .inject_i(request_inject_o), .inject_data_i(request_inject_data_o), .inject_ready_o(request_inject_ready_i),
      .tap_o(request_tap_i), .tap_data_o(request_tap_data_i), .tap_ready_i(request_tap_ready_o)
  );

  inject_t [Ports-1:0] response_inject_o;
  tap_t [Ports-1:0] response_tap_i;
  logic [Ports-1:0][ResponseBits-1:0] response_inject_data_o, response_tap_data_i;
  logic [Ports-1:0] response_inject_ready_i;
  logic [Ports-1:0][ResponseVcs-1:0] response_tap_ready_o;
  logic unused_response_idle;
  ouro_strapped_router #(
      .SizeX(SizeX), .SizeY(SizeY), .SizeZ(SizeZ), .Node(Node), .FlitBits(ResponseBits), .Depth(Depth),
      .Vcs(ResponseVcs), .TwoOrders(TwoOrders), .Mesh(Mesh), .HopCycles(HopCycles)
  ) responses (
      .clk_i, .rst_i, .idle_o(unused_response_idle),
      .link_i(response_link_i), .link_data_i(response_link_data_i),
      .link_o(response_link_o), .link_data_o(response_link_data_o),
      .inject_i(response_inject_o), .inject_data_i(response_inject_data_o), .inject_ready_o(response_inject_ready_i),
      .tap_o(response_tap_i), .tap_data_o(response_tap_data_i), .tap_ready_i(response_tap_ready_o)
  );

  ouro_axi_endpoint #(
      .SizeX(SizeX), .SizeY(SizeY), .SizeZ(SizeZ), .Node(Node), .DataBits(DataBits), .AddressBits(AddressBits),
      .IdBits(IdBits), .Outstanding(Outstanding), .MaxBeats(MaxBeats), .Vcs(Vcs), .TwoOrders(TwoOrders),
      .Mesh(Mesh), .NodeClocks(NodeClocks), .Bases((Nodes * AddressBits)'(default_bases(AddressBits))),
      .Sizes({Nodes{AddressBits'(default_size(AddressBits))}})
  ) endpoint (.*);
endmodule
