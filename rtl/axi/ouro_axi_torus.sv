// An AXI4 interconnect with multicast writes: a port for a manager and one for a subordinate at each node of a torus.
// docs/axi.md is its manual.
//
// Every port is an array by node number = x + SizeX * (y + SizeY * z). It never deadlocks as long as each subordinate
// takes and answers its requests sooner or later, without waiting for another transaction on this torus.
module ouro_axi_torus
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
  import ouro_axi_pkg::*;
#(
    parameter  int  SizeX       = 3,
    parameter  int  SizeY       = 3,
    parameter  int  SizeZ       = 1,
    parameter  int  DataBits    = 32,
    parameter  int  AddressBits = 32,
    parameter  int  IdBits      = 4,
    parameter  int  Outstanding = 8,                // reads of one manager, and as many writes
    parameter  int  MaxBeats    = DefaultMaxBeats,  // of a write in the network; a longer burst is cut
    parameter  int  Depth       = 8,                // flits in each VC of a router
    parameter  int  Vcs         = 6,                // on each link that carries requests: 4 or 6
    parameter  bit  TwoOrders   = 1'b1,             // else plain dimension order
    parameter  bit  NodeClocks  = 1'b0,             // each node's ports have a clock of their own
    parameter  bit  Mesh        = 1'b0,             // leaves out the links that wrap round
    parameter  int  HopCycles   = 2,                // 3 allows a faster clock
    parameter  int  LinkCycles  = 0,                // registers on each link, for long wires
    localparam int  Nodes       = SizeX * SizeY * SizeZ,
    localparam int  Clocks      = NodeClocks ? 1 + Nodes : 1,
    localparam type addresses_t = logic [Nodes-1:0][AddressBits-1:0],
    // Each subordinate's range, in whole pages of 4 KiB. A node without one has size 0.
    parameter  addresses_t       Bases            = addresses_t'(default_bases(AddressBits)),
    parameter  addresses_t       Sizes            = {Nodes{AddressBits'(default_size(AddressBits))}},
    // A bit for each node whose manager, or whose subordinate, speaks AXI4-Lite.
    parameter  logic [Nodes-1:0] LiteManagers     = '0,
    parameter  logic [Nodes-1:0] LiteSubordinates = '0
) (
    input  logic [Clocks-1:0]                 aclk,     // {with NodeClocks each node's, the network's}
    input  logic                              aresetn,  // synchronous to the network's clock
    // From the managers.
    input  logic [Nodes-1:0]                  s_axi_awvalid,
    output logic [Nodes-1:0]                  s_axi_awready,
    input  logic [Nodes-1:0][IdBits-1:0]      s_axi_awid,
    input  logic [Nodes-1:0][AddressBits-1:0] s_axi_awaddr,
    input  logic [Nodes-1:0][7:0]             s_axi_awlen,
    input  logic [Nodes-1:0][2:0]             s_axi_awsize,
    input  logic [Nodes-1:0][1:0]             s_axi_awburst,
    input  logic [Nodes-1:0][3:0]             s_axi_awcache,
    input  logic [Nodes-1:0][2:0]             s_axi_awprot,
    input  logic [Nodes-1:0][Nodes:0]         s_axi_awuser,  // {a bit for each node, write to those}
    input  logic [Nodes-1:0]                  s_axi_wvalid,
    output logic [Nodes-1:0]                  s_axi_wready,
    input  logic [Nodes-1:0][DataBits-1:0]    s_axi_wdata,
    input  logic [Nodes-1:0][DataBits/8-1:0]  s_axi_wstrb,
    input  logic [Nodes-1:0]                  s_axi_wlast,
    output logic [Nodes-1:0]                  s_axi_bvalid,
    input  logic [Nodes-1:0]                  s_axi_bready,
    output logic [Nodes-1:0][IdBits-1:0]      s_axi_bid,
    output logic [Nodes-1:0][1:0]             s_axi_bresp,
    input  logic [Nodes-1:0]                  s_axi_arvalid,
    output logic [Nodes-1:0]                  s_axi_arready,
    input  logic [Nodes-1:0][IdBits-1:0]      s_axi_arid,
    input  logic [Nodes-1:0][AddressBits-1:0] s_axi_araddr,
    input  logic [Nodes-1:0][7:0]             s_axi_arlen,
    input  logic [Nodes-1:0][2:0]             s_axi_arsize,
    input  logic [Nodes-1:0][1:0]             s_axi_arburst,
    input  logic [Nodes-1:0][3:0]             s_axi_arcache,
    input  logic [Nodes-1:0][2:0]             s_axi_arprot,
    output logic [Nodes-1:0]                  s_axi_rvalid,
    input  logic [Nodes-1:0]                  s_axi_rready,
    output logic [Nodes-1:0][IdBits-1:0]      s_axi_rid,
    output logic [Nodes-1:0][DataBits-1:0]    s_axi_rdata,
    output logic [Nodes-1:0][1:0]             s_axi_rresp,
    output logic [Nodes-1:0]                  s_axi_rlast,
    // To the subordinates.
    output logic [Nodes-1:0]                  m_axi_awvalid,
    input  logic [Nodes-1:0]                  m_axi_awready,
    output logic [Nodes-1:0][IdBits-1:0]      m_axi_awid,
    output logic [Nodes-1:0][AddressBits-1:0] m_axi_awaddr,
    output logic [Nodes-1:0][7:0]             m_axi_awlen,
    output logic [Nodes-1:0][2:0]             m_axi_awsize,
    output logic [Nodes-1:0][1:0]             m_axi_awburst,
    output logic [Nodes-1:0][3:0]             m_axi_awcache,
    output logic [Nodes-1:0][2:0]             m_axi_awprot,
    output logic [Nodes-1:0]                  m_axi_wvalid,
    input  logic [Nodes-1:0]                  m_axi_wready,
    output logic [Nodes-1:0][DataBits-1:0]    m_axi_wdata,
    output logic [Nodes-1:0][DataBits/8-1:0]  m_axi_wstrb,
    output logic [Nodes-1:0]                  m_axi_wlast,
    input  logic [Nodes-1:0]                  m_axi_bvalid,
    output logic [Nodes-1:0]                  m_axi_bready,
    input  logic [Nodes-1:0][IdBits-1:0]      m_axi_bid,
    input  logic [Nodes-1:0][1:0]             m_axi_bresp,
    output logic [Nodes-1:0]                  m_axi_arvalid,
    input  logic [Nodes-1:0]                  m_axi_arready,
    output logic [Nodes-1:0][IdBits-1:0]      m_axi_arid,
    output logic [Nodes-1:0][AddressBits-1:0] m_axi_araddr,
    output logic [Nodes-1:0][7:0]             m_axi_arlen,
    output logic [Nodes-1:0][2:0]             m_axi_arsize,
    output logic [Nodes-1:0][1:0]             m_axi_arburst,
    output logic [Nodes-1:0][3:0]             m_axi_arcache,
    output logic [Nodes-1:0][2:0]             m_axi_arprot,
    input  logic [Nodes-1:0]                  m_axi_rvalid,
    output logic [Nodes-1:0]                  m_axi_rready,
    input  logic [Nodes-1:0][IdBits-1:0]      m_axi_rid,
    input  logic [Nodes-1:0][DataBits-1:0]    m_axi_rdata,
    input  logic [Nodes-1:0][1:0]             m_axi_rresp,
    input  logic [Nodes-1:0]                  m_axi_rlast
);
  localparam int Ports = 2 * ouro_torus_pkg::dimensions_of(SizeY, SizeZ);
  localparam int RequestBits = request_bits_of(DataBits, AddressBits);
  localparam int ResponseBits = DataBits + $bits(response_t);

  typedef logic [AddressBits:0] end_t;
  typedef enum {Sound, Unaligned, TooHigh, Overlapping} map_e;
  // verilator coverage_off
  function automatic map_e judge_map(input addresses_t bases, input addresses_t sizes);
    for (int a = 0; a < Nodes; a++) begin
      if (sizes[a] != '0) begin
        end_t past = end_t'(bases[a]) + end_t'(sizes[a]);
        if (PageBits'(bases[a] | sizes[a]) != '0) return Unaligned;
        if (past > end_t'(1) << AddressBits) return TooHigh;
        for (int b = 0; b < Nodes; b++) begin
          if (b != a && sizes[b] != '0 && bases[b] >= bases[a] && end_t'(bases[b]) < past) return Overlapping;
        end
      end
    end
    return Sound;
  endfunction
  // verilator coverage_on
  localparam map_e Map = judge_map(Bases, Sizes);

  if (Nodes > MaxNodes) begin : gen_bad_nodes
    $error("ouro_axi_torus: SizeX * SizeY * SizeZ must be at most 256");
  end else if (DataBits != 32 && DataBits != 64 && DataBits != 128) begin : gen_bad_width
    $error("ouro_axi_torus: DataBits must be 32, 64 or 128");
  end else if (AddressBits < 20 || AddressBits > 64) begin : gen_bad_address
    $error("ouro_axi_torus: AddressBits must be 20 to 64");
  end else if (IdBits < 1 || IdBits > 32) begin : gen_bad_id
    $error("ouro_axi_torus: IdBits must be 1 to 32");
  end else if (Outstanding < 1 || Outstanding > MaxOutstanding) begin : gen_bad_outstanding
    $error("ouro_axi_torus: Outstanding must be 1 to 32");
  end else if (MaxBeats < 16 || MaxBeats > 256) begin : gen_bad_length
    $error("ouro_axi_torus: MaxBeats must be 16 to 256");
  end else if (Vcs != 4 && Vcs != 6) begin : gen_bad_vcs
    $error("ouro_axi_torus: Vcs must be 4 or 6");
  end else if (Map == Unaligned) begin : gen_bad_alignment
    $error("ouro_axi_torus: Bases and Sizes must be multiples of 4096");
  end else if (Map == TooHigh) begin : gen_bad_range
    $error("ouro_axi_torus: a range of Bases and Sizes ends beyond AddressBits");
  end else if (Map == Overlapping) begin : gen_bad_map
    $error("ouro_axi_torus: two ranges of Bases and Sizes overlap");
  end else begin : gen_torus
    inject_t [Nodes-1:0][Ports-1:0] request_inject;
    tap_t [Nodes-1:0][Ports-1:0] request_tap;
    logic [Nodes-1:0][Ports-1:0][RequestBits-1:0] request_inject_data, request_tap_data;
    logic [Nodes-1:0][Ports-1:0] request_inject_ready;
    logic [Nodes-1:0][Ports-1:0][Vcs-1:0] request_tap_ready;
    logic [Nodes-1:0] unused_request_idle;
    ouro_bare_torus #(
        .SizeX(SizeX), .SizeY(SizeY), .SizeZ(SizeZ), .FlitBits(RequestBits), .Depth(Depth), .Vcs(Vcs),
        .TwoOrders(TwoOrders), .Mesh(Mesh), .HopCycles(HopCycles), .LinkCycles(LinkCycles)
    ) requests (
        .clk_i(aclk[0]), .rst_i(!aresetn), .idle_o(unused_request_idle),
        .inject_i(request_inject), .inject_data_i(request_inject_data), .inject_ready_o(request_inject_ready),
        .tap_o(request_tap), .tap_data_o(request_tap_data), .tap_ready_i(request_tap_ready)
    );

    inject_t [Nodes-1:0][Ports-1:0] response_inject;
    tap_t [Nodes-1:0][Ports-1:0] response_tap;
    logic [Nodes-1:0][Ports-1:0][ResponseBits-1:0] response_inject_data, response_tap_data;
    logic [Nodes-1:0][Ports-1:0] response_inject_ready;
    logic [Nodes-1:0][Ports-1:0][ResponseVcs-1:0] response_tap_ready;
    logic [Nodes-1:0] unused_response_idle;
    ouro_bare_torus #(
        .SizeX(SizeX), .SizeY(SizeY), .SizeZ(SizeZ), .FlitBits(ResponseBits), .Depth(Depth), .Vcs(ResponseVcs),
        .TwoOrders(TwoOrders), .Mesh(Mesh), .HopCycles(HopCycles), .LinkCycles(LinkCycles)
    ) responses (
        .clk_i(aclk[0]), .rst_i(!aresetn), .idle_o(unused_response_idle),
        .inject_i(response_inject), .inject_data_i(response_inject_data), .inject_ready_o(response_inject_ready),
        .tap_o(response_tap), .tap_data_o(response_tap_data), .tap_ready_i(response_tap_ready)
    );

    for (genvar node = 0; node < Nodes; node++) begin : gen_node
      ouro_axi_endpoint #(
          .SizeX(SizeX), .SizeY(SizeY), .SizeZ(SizeZ), .Node(node), .DataBits(DataBits), .AddressBits(AddressBits),
          .IdBits(IdBits), .Outstanding(Outstanding), .MaxBeats(MaxBeats), .Vcs(Vcs), .TwoOrders(TwoOrders),
          .NodeClocks(NodeClocks), .LiteManager(LiteManagers[node]), .LiteSubordinate(LiteSubordinates[node]),
          .Mesh(Mesh), .Bases(Bases), .Sizes(Sizes)
      ) endpoint (
          .clk_i(aclk[0]), .rst_i(!aresetn), .node_clk_i(aclk[NodeClocks ? 1 + node : 0]),
          .s_axi_awvalid(s_axi_awvalid[node]), .s_axi_awready(s_axi_awready[node]), .s_axi_awid(s_axi_awid[node]),
          .s_axi_awaddr(s_axi_awaddr[node]), .s_axi_awlen(s_axi_awlen[node]), .s_axi_awsize(s_axi_awsize[node]),
          .s_axi_awburst(s_axi_awburst[node]), .s_axi_awcache(s_axi_awcache[node]), .s_axi_awprot(s_axi_awprot[node]),
          .s_axi_awuser(s_axi_awuser[node]),
          .s_axi_wvalid(s_axi_wvalid[node]), .s_axi_wready(s_axi_wready[node]), .s_axi_wdata(s_axi_wdata[node]),
          .s_axi_wstrb(s_axi_wstrb[node]), .s_axi_wlast(s_axi_wlast[node]),
          .s_axi_bvalid(s_axi_bvalid[node]), .s_axi_bready(s_axi_bready[node]), .s_axi_bid(s_axi_bid[node]),
          .s_axi_bresp(s_axi_bresp[node]),
          .s_axi_arvalid(s_axi_arvalid[node]), .s_axi_arready(s_axi_arready[node]), .s_axi_arid(s_axi_arid[node]),
          .s_axi_araddr(s_axi_araddr[node]), .s_axi_arlen(s_axi_arlen[node]), .s_axi_arsize(s_axi_arsize[node]),
          .s_axi_arburst(s_axi_arburst[node]), .s_axi_arcache(s_axi_arcache[node]), .s_axi_arprot(s_axi_arprot[node]),
          .s_axi_rvalid(s_axi_rvalid[node]), .s_axi_rready(s_axi_rready[node]), .s_axi_rid(s_axi_rid[node]),
          .s_axi_rdata(s_axi_rdata[node]), .s_axi_rresp(s_axi_rresp[node]), .s_axi_rlast(s_axi_rlast[node]),
          .m_axi_awvalid(m_axi_awvalid[node]), .m_axi_awready(m_axi_awready[node]), .m_axi_awid(m_axi_awid[node]),
          .m_axi_awaddr(m_axi_awaddr[node]), .m_axi_awlen(m_axi_awlen[node]), .m_axi_awsize(m_axi_awsize[node]),
          .m_axi_awburst(m_axi_awburst[node]), .m_axi_awcache(m_axi_awcache[node]), .m_axi_awprot(m_axi_awprot[node]),
          .m_axi_wvalid(m_axi_wvalid[node]), .m_axi_wready(m_axi_wready[node]), .m_axi_wdata(m_axi_wdata[node]),
          .m_axi_wstrb(m_axi_wstrb[node]), .m_axi_wlast(m_axi_wlast[node]),
          .m_axi_bvalid(m_axi_bvalid[node]), .m_axi_bready(m_axi_bready[node]), .m_axi_bid(m_axi_bid[node]),
          .m_axi_bresp(m_axi_bresp[node]),
          .m_axi_arvalid(m_axi_arvalid[node]), .m_axi_arready(m_axi_arready[node]), .m_axi_arid(m_axi_arid[node]),
          .m_axi_araddr(m_axi_araddr[node]), .m_axi_arlen(m_axi_arlen[node]), .m_axi_arsize(m_axi_arsize[node]),
          .m_axi_arburst(m_axi_arburst[node]), .m_axi_arcache(m_axi_arcache[node]), .m_axi_arprot(m_axi_arprot[node]),
          .m_axi_rvalid(m_axi_rvalid[node]), .m_axi_rready(m_axi_rready[node]), .m_axi_rid(m_axi_rid[node]),
          .m_axi_rdata(m_axi_rdata[node]), .m_axi_rresp(m_axi_rresp[node]), .m_axi_rlast(m_axi_rlast[node]),
          .request_inject_o(request_inject[node]), .request_inject_data_o(request_inject_data[node]),
          .request_inject_ready_i(request_inject_ready[node]), .request_tap_i(request_tap[node]),
          .request_tap_data_i(request_tap_data[node]), .request_tap_ready_o(request_tap_ready[node]),
          .response_inject_o(response_inject[node]), .response_inject_data_o(response_inject_data[node]),
          .response_inject_ready_i(response_inject_ready[node]), .response_tap_i(response_tap[node]),
          .response_tap_data_i(response_tap_data[node]), .response_tap_ready_o(response_tap_ready[node])
      );
    end
  end
endmodule
