// A torus network with multicast, and one AXI4-Stream input and output at each node. docs/axi-stream.md is its manual.
//
// Every port is repeated by node number, node 0 in the low bits. Node number = x + SizeX * (y + SizeY * z).
// It never deadlocks as long as each m_axis_tready comes sooner or later, without waiting for an s_axis_tready.
module ouro_torus #(
    parameter  int SizeX    = 3,
    parameter  int SizeY    = 3,
    parameter  int SizeZ    = 1,
    parameter  int DataBits = 32,                                  // of a beat and of a flit
    parameter  int Depth    = 4,                                   // flits in each VC of a router
    parameter  int MaxBeats = ouro_endpoint_pkg::DefaultMaxBeats,  // of a packet; a longer one is dropped
    localparam int Nodes    = SizeX * SizeY * SizeZ
) (
    input  logic                        aclk,
    input  logic                        aresetn,        // synchronous
    input  logic [Nodes-1:0]            s_axis_tvalid,
    output logic [Nodes-1:0]            s_axis_tready,
    input  logic [Nodes*DataBits-1:0]   s_axis_tdata,
    input  logic [Nodes*DataBits/8-1:0] s_axis_tkeep,   // all ones, but a last beat may lack its upper bytes, or all
    input  logic [Nodes-1:0]            s_axis_tlast,
    input  logic [Nodes*12-1:0]         s_axis_tdest,   // a node number
    input  logic [Nodes*(Nodes+1)-1:0]  s_axis_tuser,   // {a bit for each node, send to those and not to tdest}
    output logic [Nodes*3-1:0]          dropped,        // {gap in tkeep, too long, no destination}, for one cycle
    output logic [Nodes-1:0]            m_axis_tvalid,
    input  logic [Nodes-1:0]            m_axis_tready,
    output logic [Nodes*DataBits-1:0]   m_axis_tdata,
    output logic [Nodes*DataBits/8-1:0] m_axis_tkeep,
    output logic [Nodes-1:0]            m_axis_tlast,
    output logic [Nodes*12-1:0]         m_axis_tid,     // the source
    output logic [Nodes-1:0]            m_axis_tuser    // it was sent to a set
);
  localparam int Ports = 2 * ouro_torus_pkg::dimensions_of(SizeY, SizeZ);
  localparam int Bytes = DataBits / 8;
  localparam int NodeBits = ouro_pkg::NodeBits;
  localparam int FaultBits = ouro_endpoint_pkg::FaultBits;
  // The widths of one router's ports.
  localparam int ControlBits = Ports * ouro_pkg::LocalBits;
  localparam int FlitsBits = Ports * DataBits;
  localparam int ReadyBits = Ports * ouro_pkg::Vcs;

  if (Nodes > ouro_endpoint_pkg::MaxNodes) begin : gen_bad_nodes
    $error("ouro_torus: SizeX * SizeY * SizeZ must be at most 256");
  end else if (DataBits < 32 || DataBits > 256 || DataBits % 32 != 0) begin : gen_bad_width
    $error("ouro_torus: DataBits must be a multiple of 32, from 32 to 256");
  end else if (MaxBeats < 1 || MaxBeats > 4096) begin : gen_bad_length
    $error("ouro_torus: MaxBeats must be 1 to 4096");
  end else begin : gen_torus
    logic [Nodes*ControlBits-1:0] inject, tap;
    logic [Nodes*FlitsBits-1:0] inject_data, tap_data;
    logic [Nodes*Ports-1:0] inject_ready;
    logic [Nodes*ReadyBits-1:0] tap_ready;
    logic [Nodes-1:0] unused_idle;

    ouro_bare_torus #(
        .SizeX   (SizeX),
        .SizeY   (SizeY),
        .SizeZ   (SizeZ),
        .FlitBits(DataBits),
        .Depth   (Depth)
    ) routers (
        .clk_i         (aclk),
        .rst_i         (!aresetn),
        .inject_i      (inject),
        .inject_data_i (inject_data),
        .inject_ready_o(inject_ready),
        .tap_o         (tap),
        .tap_data_o    (tap_data),
        .tap_ready_i   (tap_ready),
        .idle_o        (unused_idle)
    );

    for (genvar node = 0; node < Nodes; node++) begin : gen_node
      ouro_strapped_endpoint #(
          .SizeX   (SizeX),
          .SizeY   (SizeY),
          .SizeZ   (SizeZ),
          .Node    (node),
          .FlitBits(DataBits),
          .MaxBeats(MaxBeats)
      ) endpoint (
          .clk_i         (aclk),
          .rst_i         (!aresetn),
          .s_axis_tvalid (s_axis_tvalid[node]),
          .s_axis_tready (s_axis_tready[node]),
          .s_axis_tdata  (s_axis_tdata[node*DataBits+:DataBits]),
          .s_axis_tkeep  (s_axis_tkeep[node*Bytes+:Bytes]),
          .s_axis_tlast  (s_axis_tlast[node]),
          .s_axis_tdest  (s_axis_tdest[node*NodeBits+:NodeBits]),
          .s_axis_tuser  (s_axis_tuser[node*(Nodes+1)+:Nodes+1]),
          .dropped_o     (dropped[node*FaultBits+:FaultBits]),
          .m_axis_tvalid (m_axis_tvalid[node]),
          .m_axis_tready (m_axis_tready[node]),
          .m_axis_tdata  (m_axis_tdata[node*DataBits+:DataBits]),
          .m_axis_tkeep  (m_axis_tkeep[node*Bytes+:Bytes]),
          .m_axis_tlast  (m_axis_tlast[node]),
          .m_axis_tid    (m_axis_tid[node*NodeBits+:NodeBits]),
          .m_axis_tuser  (m_axis_tuser[node]),
          .inject_o      (inject[node*ControlBits+:ControlBits]),
          .inject_data_o (inject_data[node*FlitsBits+:FlitsBits]),
          .inject_ready_i(inject_ready[node*Ports+:Ports]),
          .tap_i         (tap[node*ControlBits+:ControlBits]),
          .tap_data_i    (tap_data[node*FlitsBits+:FlitsBits]),
          .tap_ready_o   (tap_ready[node*ReadyBits+:ReadyBits])
      );
    end
  end
endmodule
