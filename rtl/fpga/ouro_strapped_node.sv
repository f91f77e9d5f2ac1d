// One node's router with its endpoint, as `ouro_torus` holds them. This is what `scripts/synth node` measures.
module ouro_strapped_node
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int SizeX       = 8,
    parameter  int SizeY       = 8,
    parameter  int SizeZ       = 1,
    parameter  int Node        = 27,
    parameter  int FlitBits    = 32,
    parameter  int Depth       = 8,
    parameter  int MaxBeats    = DefaultMaxBeats,
    parameter  int Vcs         = 6,
    parameter  bit TwoOrders   = 1'b1,
    parameter  bit Mesh        = 1'b0,
    parameter  int HopCycles   = 2,
    parameter  int FlushCycles = DefaultFlushCycles,
    parameter  bit NodeClocks  = 1'b0,
    localparam int Ports       = 2 * ouro_torus_pkg::dimensions_of(SizeY, SizeZ)
) (
    input  logic                           clk_i,
    input  logic                           rst_i,
    input  logic                           node_clk_i,
    input  link_t [Ports-1:0]              link_i,
    input  logic [Ports-1:0][FlitBits-1:0] link_data_i,
    output link_t [Ports-1:0]              link_o,
    output logic [Ports-1:0][FlitBits-1:0] link_data_o,
    input  logic                           s_axis_tvalid,
    output logic                           s_axis_tready,
    input  logic [FlitBits-1:0]            s_axis_tdata,
    input  logic [FlitBits/8-1:0]          s_axis_tkeep,
    input  logic                           s_axis_tlast,
    input  node_t                          s_axis_tdest,
    input  logic [SizeX*SizeY*SizeZ:0]     s_axis_tuser,
    output faults_t                        dropped_o,
    output logic                           m_axis_tvalid,
    input  logic                           m_axis_tready,
    output logic [FlitBits-1:0]            m_axis_tdata,
    output logic [FlitBits/8-1:0]          m_axis_tkeep,
    output logic                           m_axis_tlast,
    output node_t                          m_axis_tid,
    output logic                           m_axis_tuser
);
  inject_t [Ports-1:0] inject;
  tap_t [Ports-1:0] tap;
  logic [Ports-1:0][FlitBits-1:0] inject_data, tap_data;
  logic [Ports-1:0] inject_ready;
  logic [Ports-1:0][Vcs-1:0] tap_ready;
  logic unused_idle;

  ouro_strapped_router #(
      .SizeX    (SizeX),
      .SizeY    (SizeY),
      .SizeZ    (SizeZ),
      .Node     (Node),
      .FlitBits (FlitBits),
      .Depth    (Depth),
      .Vcs      (Vcs),
      .TwoOrders(TwoOrders),
      .Mesh     (Mesh),
      .HopCycles(HopCycles)
  ) router (
      .inject_i      (inject),
      .inject_data_i (inject_data),
      .inject_ready_o(inject_ready),
      .tap_o         (tap),
      .tap_data_o    (tap_data),
      .tap_ready_i   (tap_ready),
      .idle_o        (unused_idle),
      .*
  );

  ouro_strapped_endpoint #(
      .SizeX      (SizeX),
      .SizeY      (SizeY),
      .SizeZ      (SizeZ),
      .Node       (Node),
      .FlitBits   (FlitBits),
      .Vcs        (Vcs),
      .TwoOrders  (TwoOrders),
      .Mesh       (Mesh),
      .MaxBeats   (MaxBeats),
      .FlushCycles(FlushCycles),
      .NodeClocks (NodeClocks)
  ) endpoint (
      .inject_o      (inject),
      .inject_data_o (inject_data),
      .inject_ready_i(inject_ready),
      .tap_i         (tap),
      .tap_data_i    (tap_data),
      .tap_ready_o   (tap_ready),
      .*
  );
endmodule
