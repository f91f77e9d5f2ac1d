// A torus network with multicast, and one AXI4-Stream input and output at each node. docs/axi-stream.md is its manual.
//
// Every port is repeated by node number, node 0 in the low bits. Node number = x + SizeX * (y + SizeY * z).
// It never deadlocks as long as each m_axis_tready comes sooner or later, without waiting for an s_axis_tready.
module ouro_torus
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int SizeX       = 3,
    parameter  int SizeY       = 3,
    parameter  int SizeZ       = 1,
    parameter  int DataBits    = 32,                  // of a beat and of a flit
    parameter  int Depth       = 8,                   // flits in each VC of a router
    parameter  int MaxBeats    = DefaultMaxBeats,     // of a segment; a longer packet is cut
    parameter  int Vcs         = 6,                   // on each link: 4 or 6
    parameter  bit TwoOrders   = 1'b1,                // else plain dimension order
    parameter  int FlushCycles = DefaultFlushCycles,  // the pause that cuts a packet; 0 for none
    parameter  bit NodeClocks  = 1'b0,                // each node's ports have a clock of their own
    parameter  bit Mesh        = 1'b0,                // leaves out the links that wrap round
    parameter  int HopCycles   = 2,                   // 3 allows a faster clock
    parameter  int LinkCycles  = 0,                   // registers on each link, for long wires
    localparam int Nodes       = SizeX * SizeY * SizeZ,
    localparam int Clocks      = NodeClocks ? 1 + Nodes : 1
) (
    input  logic [Clocks-1:0]                aclk,           // {with NodeClocks each node's, the network's}
    input  logic                             aresetn,        // synchronous to the network's clock
    input  logic [Nodes-1:0]                 s_axis_tvalid,
    output logic [Nodes-1:0]                 s_axis_tready,
    input  logic [Nodes*DataBits-1:0]        s_axis_tdata,
    input  logic [Nodes*DataBits/8-1:0]      s_axis_tkeep,   // all ones or none, but a last beat may lack upper bytes
    input  logic [Nodes-1:0]                 s_axis_tlast,
    input  logic [Nodes*NodeBits-1:0]        s_axis_tdest,   // a node number
    input  logic [Nodes*(Nodes+1)-1:0]       s_axis_tuser,   // {a bit for each node, send to those and not to tdest}
    output logic [Nodes*$bits(faults_t)-1:0] dropped,        // {bad tkeep, 0, no destination}, for one cycle
    output logic [Nodes-1:0]                 m_axis_tvalid,
    input  logic [Nodes-1:0]                 m_axis_tready,
    output logic [Nodes*DataBits-1:0]        m_axis_tdata,
    output logic [Nodes*DataBits/8-1:0]      m_axis_tkeep,
    output logic [Nodes-1:0]                 m_axis_tlast,
    output logic [Nodes*NodeBits-1:0]        m_axis_tid,     // the source
    output logic [Nodes-1:0]                 m_axis_tuser    // it was sent to a set
);
  // The ports stay plain vectors, which designs cut with `+:`.
  localparam int Ports = 2 * ouro_torus_pkg::dimensions_of(SizeY, SizeZ);
  localparam int Bytes = DataBits / 8;

  if (Nodes > MaxNodes) begin : gen_bad_nodes
    $error("ouro_torus: SizeX * SizeY * SizeZ must be at most 256");
  end else if (DataBits < 32 || DataBits > 256 || DataBits % 32 != 0) begin : gen_bad_width
    $error("ouro_torus: DataBits must be a multiple of 32, from 32 to 256");
  end else if (MaxBeats < 1 || MaxBeats > 4096) begin : gen_bad_length
    $error("ouro_torus: MaxBeats must be 1 to 4096");
  end else if (Vcs != 4 && Vcs != 6) begin : gen_bad_vcs
    $error("ouro_torus: Vcs must be 4 or 6");
  end else if (FlushCycles < 0 || FlushCycles > 1_000_000_000) begin : gen_bad_pause
    $error("ouro_torus: FlushCycles must be 0 to 1000000000");
  end else begin : gen_torus
    inject_t [Nodes-1:0][Ports-1:0] inject;
    tap_t [Nodes-1:0][Ports-1:0] tap;
    logic [Nodes-1:0][Ports-1:0][DataBits-1:0] inject_data, tap_data;
    logic [Nodes-1:0][Ports-1:0] inject_ready;
    logic [Nodes-1:0][Ports-1:0][Vcs-1:0] tap_ready;
    logic [Nodes-1:0] unused_idle;

    ouro_bare_torus #(
        .SizeX     (SizeX),
        .SizeY     (SizeY),
        .SizeZ     (SizeZ),
        .FlitBits  (DataBits),
        .Depth     (Depth),
        .Vcs       (Vcs),
        .TwoOrders (TwoOrders),
        .Mesh      (Mesh),
        .HopCycles (HopCycles),
        .LinkCycles(LinkCycles)
    ) routers (
        .clk_i         (aclk[0]),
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
          .SizeX      (SizeX),
          .SizeY      (SizeY),
          .SizeZ      (SizeZ),
          .Node       (node),
          .FlitBits   (DataBits),
          .Vcs        (Vcs),
          .TwoOrders  (TwoOrders),
          .Mesh       (Mesh),
          .MaxBeats   (MaxBeats),
          .FlushCycles(FlushCycles),
          .NodeClocks (NodeClocks)
      ) endpoint (
          .clk_i         (aclk[0]),
          .rst_i         (!aresetn),
          .node_clk_i    (aclk[NodeClocks?1+node : 0]),
          .s_axis_tvalid (s_axis_tvalid[node]),
          .s_axis_tready (s_axis_tready[node]),
          .s_axis_tdata  (s_axis_tdata[node*DataBits+:DataBits]),
          .s_axis_tkeep  (s_axis_tkeep[node*Bytes+:Bytes]),
          .s_axis_tlast  (s_axis_tlast[node]),
          .s_axis_tdest  (s_axis_tdest[node*NodeBits+:NodeBits]),
          .s_axis_tuser  (s_axis_tuser[node*(Nodes+1)+:Nodes+1]),
          .dropped_o     (dropped[node*$bits(faults_t)+:$bits(faults_t)]),
          .m_axis_tvalid (m_axis_tvalid[node]),
          .m_axis_tready (m_axis_tready[node]),
          .m_axis_tdata  (m_axis_tdata[node*DataBits+:DataBits]),
          .m_axis_tkeep  (m_axis_tkeep[node*Bytes+:Bytes]),
          .m_axis_tlast  (m_axis_tlast[node]),
          .m_axis_tid    (m_axis_tid[node*NodeBits+:NodeBits]),
          .m_axis_tuser  (m_axis_tuser[node]),
          .inject_o      (inject[node]),
          .inject_data_o (inject_data[node]),
          .inject_ready_i(inject_ready[node]),
          .tap_i         (tap[node]),
          .tap_data_i    (tap_data[node]),
          .tap_ready_o   (tap_ready[node])
      );
    end
  end
endmodule
