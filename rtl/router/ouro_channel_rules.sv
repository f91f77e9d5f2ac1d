// Packets do not mix: an output channel is held exactly while one queue is between a head and a tail on it.
`ifdef FORMAL
module ouro_channel_rules #(
    parameter int Queues = 16,
    parameter int Port   = 0,
    parameter int Vc     = 0
) (
    input logic                                  held_i,
    input logic                                  injector_holds_i,
    // By {input port, vc}.
    input logic [Queues*ouro_pkg::RouteBits-1:0] routes_i,
    input logic [Queues-1:0]                     holds_i
);
  ouro_pkg::route_t route;
  logic has_holder, two_holders, holds;
  always_comb begin
    {has_holder, two_holders} = {injector_holds_i, 1'b0};
    for (int queue = 0; queue < Queues; queue++) begin
      route = routes_i[queue*ouro_pkg::RouteBits+:ouro_pkg::RouteBits];
      holds = holds_i[queue] && route.port == Port && {queue[1], route.lane} == Vc;
      two_holders |= has_holder && holds;
      has_holder |= holds;
    end
    mixing_on_a_channel : assert (!two_holders && has_holder == held_i);
  end
endmodule
`endif
