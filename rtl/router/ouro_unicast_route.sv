// The next hop of a unicast: dimension order, minimal. The routers, the NIC and the deadlock check all ask this module.
//
// A packet picks its lane as it turns onto a ring, and keeps it there. Lane 0 never crosses the ring's wrap link and
// lane 1 never crosses the link opposite, so neither lane closes a cycle.
module ouro_unicast_route #(
    parameter int Dimensions = 2
) (
    input  logic                                  valid_i,
    input  ouro_pkg::place_t                      place_i,
    input  logic [3*ouro_pkg::CoordinateBits-1:0] destination_i,
    input  logic                                  injected_i,     // this is its source, so the next two mean nothing
    input  logic [ouro_pkg::PortBits-1:0]         from_port_i,
    input  logic                                  from_lane_i,
    output logic                                  forward_o,      // low at the destination
    output logic [ouro_pkg::PortBits-1:0]         port_o,
    output logic                                  lane_o
);
  localparam int CoordinateBits = ouro_pkg::CoordinateBits;
  localparam int SideBits = ouro_pkg::SideBits;

  // {down, lane} along one ring. `target` is only ever compared, so constant straps leave one LUT for each bit.
  function automatic logic [1:0] along_ring(input logic [SideBits-1:0] side, input logic [SideBits-1:0] here,
                                            input logic [SideBits-1:0] target);
    logic [SideBits-1:0] middle, up_to;
    logic down, wraps, crosses_middle;
    middle = side >> 1;
    // Exactly halfway round, even coordinates go up and odd ones down, which loads both directions alike.
    up_to = here + ((side - SideBits'(here[0])) >> 1);
    down = target > here ? target > up_to : up_to < side || target > up_to - side;
    wraps = down == (target > here);
    crosses_middle = (here < middle) != (target < middle);
    along_ring = {down, wraps || (!crosses_middle && target[0])};
  endfunction

  logic [3*SideBits-1:0] sides;
  logic [3*CoordinateBits-1:0] coordinates;
  assign sides = place_i.sides;
  assign coordinates = place_i.coordinates;

  always_comb begin
    forward_o = 1'b0;
    port_o    = '0;
    lane_o    = 1'b0;
    if (valid_i) begin
      for (int axis = 0; axis < Dimensions; axis++) begin
        if (!forward_o && destination_i[axis*CoordinateBits+:CoordinateBits]
                           != coordinates[axis*CoordinateBits+:CoordinateBits]) begin
          forward_o = 1'b1;
          port_o[2:1] = 2'(axis);
          {port_o[0], lane_o} = along_ring(sides[axis*SideBits+:SideBits],
                                           SideBits'(coordinates[axis*CoordinateBits+:CoordinateBits]),
                                           SideBits'(destination_i[axis*CoordinateBits+:CoordinateBits]));
          if (!injected_i && from_port_i >> 1 == ouro_pkg::PortBits'(axis)) lane_o = from_lane_i;
        end
      end
    end
  end
endmodule
