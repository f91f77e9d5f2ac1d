// A FIFO for each VC of a link. One flit may be pushed and one popped in a cycle; credits keep a FIFO from overflowing.
//
// Every FIFO's front route is visible at once, for arbitration. The data share one RAM, with one read port.
module ouro_vc_buffers #(
    parameter int FlitBits = 32,
    parameter int Depth    = 4
) (
    input  logic                                         clk_i,
    input  logic                                         rst_i,
    input  logic                                         push_i,
    input  logic [1:0]                                   push_vc_i,
    input  logic [ouro_pkg::RouteBits-1:0]               route_i,
    input  logic [FlitBits-1:0]                          data_i,
    output logic [ouro_pkg::Vcs-1:0]                     occupied_o,
    output logic [ouro_pkg::Vcs*ouro_pkg::RouteBits-1:0] front_routes_o,  // of the VCs that are occupied
    input  logic [1:0]                                   read_vc_i,
    output logic [FlitBits-1:0]                          data_o,          // in the same cycle
    input  logic                                         pop_i
);
  localparam int Vcs = ouro_pkg::Vcs;
  localparam int RouteBits = ouro_pkg::RouteBits;
  localparam int SlotBits = $clog2(Depth);

  logic [FlitBits-1:0] data_q[Vcs<<SlotBits];
  logic [RouteBits-1:0] routes_q[Vcs<<SlotBits];
  logic [Vcs*SlotBits-1:0] write_slots_q, read_slots_q;

  logic [SlotBits-1:0] write_slot, read_slot;
  assign write_slot = write_slots_q[push_vc_i*SlotBits+:SlotBits];
  assign read_slot  = read_slots_q[read_vc_i*SlotBits+:SlotBits];
  assign data_o     = data_q[{read_vc_i, read_slot}];

  always_comb begin
    front_routes_o = '0;
    if (occupied_o != '0) begin
      for (int vc = 0; vc < Vcs; vc++) begin
        front_routes_o[vc*RouteBits+:RouteBits] = routes_q[{2'(vc), read_slots_q[vc*SlotBits+:SlotBits]}];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      data_q[{push_vc_i, write_slot}]             <= data_i;
      routes_q[{push_vc_i, write_slot}]           <= route_i;
      write_slots_q[push_vc_i*SlotBits+:SlotBits] <= write_slot + 1'b1;
    end
    if (pop_i) read_slots_q[read_vc_i*SlotBits+:SlotBits] <= read_slot + 1'b1;
    if (rst_i) begin
      write_slots_q <= '0;
      read_slots_q  <= '0;
    end
  end

  ouro_vc_counters #(
      .Limit(Depth)
  ) occupancy (
      .clk_i,
      .rst_i,
      .start_i  (5'd0),
      .up_i     (push_i),
      .up_vc_i  (push_vc_i),
      .down_i   (pop_i),
      .down_vc_i(read_vc_i),
      .nonzero_o(occupied_o)
  );
endmodule
