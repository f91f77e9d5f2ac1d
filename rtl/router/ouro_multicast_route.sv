// The next hop of a worm: the farthest neighbour in the worm's network that does not pass its next destination.
//
// A worm changes from class P to class Q on the link where its labels wrap, so neither class closes a cycle.
// Routing flits are never rewritten: a mask still holds the destinations that the worm has already served.
module ouro_multicast_route
  import ouro_pkg::*;
#(
    parameter int Ports = 4,
    parameter int From  = 0   // the port that the worm came in by
) (
    input  logic                   valid_i,
    input  node_t                  label_i,
    input  neighbour_t [Ports-1:0] neighbours_i,
    // verilator lint_off UNUSEDSIGNAL
    input  routing_t               routing_i,     // the worm's first routing flit
    // verilator lint_on UNUSEDSIGNAL
    input  class_e                 from_class_i,
    output logic                   deliver_o,     // this node is a destination
    output logic                   forward_o,     // low if it is this routing flit's last
    output port_t                  port_o,
    output class_e                 class_o
);
  typedef logic [$bits(routing_i.mask)-1:0] mask_t;
  typedef logic [$bits(routing_i.window)-1:0] window_t;
  typedef struct packed {
    window_t                          window;
    logic [$clog2($bits(mask_t))-1:0] place;
  } label_t;
  // Of a neighbour: the greater, the farther.
  typedef struct packed {
    logic   wraps;
    label_t label;
  } rank_t;

  // With labels inverted and the mask reversed, a low worm climbs like a high one. All below are in those terms.
  label_t here, there;
  window_t window;
  mask_t mask, beyond, pending;
  logic high, in_window, ahead, wraps, below_there, farthest;
  logic [Ports-1:0] allowed;
  rank_t [Ports-1:0] ranks;

  always_comb begin
    {deliver_o, forward_o, port_o} = '0;
    class_o = from_class_i;
    {here, there, window, mask, beyond, pending, allowed, ranks} = '0;
    {high, in_window, ahead, wraps, below_there, farthest} = '0;
    if (valid_i) begin
      // A link and the link back belong to different networks.
      high   = !neighbours_i[From].high;
      here   = high ? label_i : ~label_i;
      window = high ? routing_i.window : ~routing_i.window;
      for (int i = 0; i < $bits(mask); i++) mask[i] = high ? routing_i.mask[i] : routing_i.mask[$bits(mask)-1-i];

      in_window = window == here.window;
      beyond    = mask & (~mask_t'(1) << here.place);
      ahead     = in_window ? beyond != '0 : window > here.window;  // else the next destination is past the wrap
      pending   = in_window && ahead ? beyond : mask;
      deliver_o = in_window && mask[here.place];
      forward_o = ahead || !deliver_o;

      for (int port = 0; port < Ports; port++) begin
        there = high ? neighbours_i[port].label : ~neighbours_i[port].label;
        wraps = there < here;
        below_there = window == there.window ? (pending & ~(~mask_t'(0) << there.place)) != '0 : window < there.window;
        allowed[port] = neighbours_i[port].linked && neighbours_i[port].high == high
                        && !(wraps ? ahead || below_there : ahead && below_there);
        ranks[port] = '{wraps: wraps, label: there};
      end

      for (int port = 0; port < Ports; port++) begin
        farthest = allowed[port];
        for (int other = 0; other < Ports; other++) if (allowed[other] && ranks[other] > ranks[port]) farthest = 1'b0;
        if (farthest) begin
          port_o = port_t'(port);
          if (forward_o && ranks[port].wraps) class_o = Q;
        end
      end
    end
  end
endmodule
