// The next hop of a worm: the farthest neighbour in the worm's network that does not pass its next destination.
//
// A worm changes from lane p to lane q on the link where its labels wrap, so neither lane closes a cycle.
// Routing flits are never rewritten: a mask still holds the destinations that the worm has already served.
module ouro_multicast_route #(
    parameter int Ports = 4,
    parameter int From  = 0   // the port that the worm came in by
) (
    input  logic                                     valid_i,
    input  logic [ouro_pkg::NodeBits-1:0]            label_i,
    input  logic [Ports*ouro_pkg::NeighbourBits-1:0] neighbours_i,
    input  logic [7:0]                               window_i,      // of the worm's first routing flit
    input  logic [15:0]                              mask_i,
    input  logic                                     from_lane_i,
    output logic                                     deliver_o,     // this node is a destination
    output logic                                     forward_o,     // low if it is this routing flit's last
    output logic [ouro_pkg::PortBits-1:0]            port_o,
    output logic                                     lane_o
);
  localparam int NodeBits = ouro_pkg::NodeBits;
  localparam int NeighbourBits = ouro_pkg::NeighbourBits;
  localparam int RankBits = NodeBits + 1;

  // With labels inverted and the mask reversed, a low worm climbs like a high one. All below are in those terms.
  logic [NodeBits-1:0] here, there;
  logic [7:0] window;
  logic [15:0] mask, beyond, pending;
  logic high, in_window, ahead, wraps, below_there, farthest;
  logic [Ports-1:0] allowed;
  logic [Ports*RankBits-1:0] ranks;  // {wraps, label} of each neighbour: the greater, the farther
  ouro_pkg::neighbour_t neighbour;

  always_comb begin
    {deliver_o, forward_o, port_o, lane_o} = '0;
    {here, there, window, mask, beyond, pending, allowed, ranks, neighbour} = '0;
    {high, in_window, ahead, wraps, below_there, farthest} = '0;
    if (valid_i) begin
      // A link and the link back belong to different networks.
      neighbour = neighbours_i[From*NeighbourBits+:NeighbourBits];
      high = !neighbour.high;

      here   = high ? label_i : ~label_i;
      window = high ? window_i : ~window_i;
      for (int i = 0; i < 16; i++) mask[i] = high ? mask_i[i] : mask_i[15-i];

      in_window = window == here[11:4];
      beyond    = mask & (16'hfffe << here[3:0]);
      ahead     = in_window ? beyond != '0 : window > here[11:4];  // else the next destination is past the wrap
      pending   = in_window && ahead ? beyond : mask;
      deliver_o = in_window && mask[here[3:0]];
      forward_o = ahead || !deliver_o;

      for (int port = 0; port < Ports; port++) begin
        neighbour = neighbours_i[port*NeighbourBits+:NeighbourBits];
        there = high ? neighbour.label : ~neighbour.label;
        wraps = there < here;
        below_there = window == there[11:4] ? (pending & ~(16'hffff << there[3:0])) != '0 : window < there[11:4];
        allowed[port] = neighbour.linked && neighbour.high == high
                        && !(wraps ? ahead || below_there : ahead && below_there);
        ranks[port*RankBits+:RankBits] = {wraps, there};
      end

      for (int port = 0; port < Ports; port++) begin
        farthest = allowed[port];
        for (int other = 0; other < Ports; other++) begin
          if (allowed[other] && ranks[other*RankBits+:RankBits] > ranks[port*RankBits+:RankBits]) farthest = 1'b0;
        end
        if (farthest) begin
          port_o = ouro_pkg::PortBits'(port);
          lane_o = from_lane_i || ranks[port*RankBits+NodeBits];
        end
      end
    end
  end
endmodule
