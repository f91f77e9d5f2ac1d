// One torus for requests and one for replies.
module two_tori (
    input wire aclk,
    input wire aresetn
);
  driven_torus requests (.*);
  driven_torus replies (.*);
endmodule

// The bench drives these variables.
module driven_torus (
    input wire aclk,
    input wire aresetn
);
  logic s0_axis_tvalid, s1_axis_tvalid, s0_axis_tlast, s1_axis_tlast, m0_axis_tready, m1_axis_tready;
  logic [`DATA_BITS-1:0] s0_axis_tdata, s1_axis_tdata;
  logic [`DATA_BITS/8-1:0] s0_axis_tkeep, s1_axis_tkeep;
  logic [11:0] s0_axis_tdest, s1_axis_tdest;
  logic [2:0] s0_axis_tuser, s1_axis_tuser;

  wire s0_axis_tready, s1_axis_tready, m0_axis_tvalid, m1_axis_tvalid;
  wire m0_axis_tlast, m1_axis_tlast, m0_axis_tuser, m1_axis_tuser;
  wire [`DATA_BITS-1:0] m0_axis_tdata, m1_axis_tdata;
  wire [`DATA_BITS/8-1:0] m0_axis_tkeep, m1_axis_tkeep;
  wire [11:0] m0_axis_tid, m1_axis_tid;
  wire [2:0] dropped0, dropped1;

  torus network (.*);
endmodule
