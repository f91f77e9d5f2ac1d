// One node's AXI4-Stream endpoint, with the clock and the reset named as a top's are. A bench plays its router.
module ouro_lone_endpoint
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int SizeX       = 2,
    parameter  int SizeY       = 2,
    parameter  int SizeZ       = 1,
    parameter  int Node        = 0,
    parameter  int Vcs         = 6,
    parameter  int MaxBeats    = DefaultMaxBeats,
    parameter  int FlushCycles = DefaultFlushCycles,
    localparam int Ports       = 2 * ouro_torus_pkg::dimensions_of(SizeY, SizeZ)
) (
    input  logic                       aclk,
    input  logic                       aresetn,
    input  logic                       s_axis_tvalid,
    output logic                       s_axis_tready,
    input  logic [31:0]                s_axis_tdata,
    input  logic [3:0]                 s_axis_tkeep,
    input  logic                       s_axis_tlast,
    input  node_t                      s_axis_tdest,
    input  logic [SizeX*SizeY*SizeZ:0] s_axis_tuser,
    output faults_t                    dropped,
    output logic                       m_axis_tvalid,
    input  logic                       m_axis_tready,
    output logic [31:0]                m_axis_tdata,
    output logic [3:0]                 m_axis_tkeep,
    output logic                       m_axis_tlast,
    output node_t                      m_axis_tid,
    output logic                       m_axis_tuser,
    output inject_t [Ports-1:0]        inject_o,
    output logic [Ports-1:0][31:0]     inject_data_o,
    input  logic [Ports-1:0]           inject_ready_i,
    input  tap_t [Ports-1:0]           tap_i,
    input  logic [Ports-1:0][31:0]     tap_data_i,
    output logic [Ports-1:0][Vcs-1:0]  tap_ready_o
);
  ouro_strapped_endpoint #(
      .SizeX      (SizeX),
      .SizeY      (SizeY),
      .SizeZ      (SizeZ),
      .Node       (Node),
      .Vcs        (Vcs),
      .MaxBeats   (MaxBeats),
      .FlushCycles(FlushCycles)
  ) endpoint (
      .clk_i     (aclk),
      .rst_i     (!aresetn),
      .node_clk_i(aclk),
      .dropped_o (dropped),
      .*
  );
endmodule
