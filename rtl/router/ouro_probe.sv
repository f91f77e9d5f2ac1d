// Tells, a cycle later, what the front flit of each of a port's queues did and why. Nothing in the router reads it.
module ouro_probe #(
    parameter int Ports = 4,
    parameter int Port  = 0
) (
    input  logic                                         clk_i,
    input  logic                                         enable_i,          // while low, `probe_o` stands still
    input  logic [Ports*ouro_pkg::Vcs-1:0]               has_credit_i,
    input  logic [Ports*ouro_pkg::Vcs-1:0]               held_i,
    input  logic [ouro_pkg::Vcs-1:0]                     occupied_i,
    input  logic [ouro_pkg::Vcs*ouro_pkg::RouteBits-1:0] front_routes_i,
    input  logic [ouro_pkg::Vcs-1:0]                     holds_channel_i,
    input  logic [ouro_pkg::Vcs-1:0]                     can_move_i,
    input  logic                                         pop_i,
    input  logic [ouro_pkg::Vcs-1:0]                     chosen_i,
    input  ouro_pkg::local_t                             injected_i,
    input  logic                                         injector_holds_i,
    input  logic                                         injector_moves_i,
    output logic [ouro_pkg::PortProbeBits-1:0]           probe_o
);
  localparam int Vcs = ouro_pkg::Vcs;
  localparam int PortBits = ouro_pkg::PortBits;
  localparam int RouteBits = ouro_pkg::RouteBits;
  localparam int ProbeBits = ouro_pkg::ProbeBits;

  function automatic logic [ProbeBits-1:0] describe(input logic [RouteBits-1:0] route, input logic multicast,
                                                    input logic holds_channel, input logic can_move,
                                                    input logic moves);
    logic tail, routing, deliver, forward, lane;
    logic [PortBits-1:0] port;
    logic [$clog2(Ports*Vcs)-1:0] channel;
    logic [2:0] state;
    {tail, routing, deliver, forward, port, lane} = route;
    channel = $clog2(Ports * Vcs)'({port, multicast, lane});
    if (moves) state = ouro_pkg::StateMoved;
    else if (forward && !has_credit_i[channel]) state = ouro_pkg::StateNoCredit;
    else if (forward && !holds_channel && held_i[channel]) state = ouro_pkg::StateChannelHeld;
    else if (can_move) state = ouro_pkg::StateArbitration;
    else state = ouro_pkg::StateReceiver;
    describe = {state, forward && !holds_channel, tail, deliver && !routing, forward, port, multicast, lane};
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      probe_o <= ouro_pkg::PortProbeBits'(ouro_pkg::StateEmpty);
      for (int vc = 0; vc < Vcs; vc++) begin
        if (occupied_i[vc]) begin
          probe_o[vc*ProbeBits+:ProbeBits] <= describe(front_routes_i[vc*RouteBits+:RouteBits], vc[1],
                                                       holds_channel_i[vc], can_move_i[vc],
                                                       pop_i && chosen_i[vc]);
        end
      end
      if (injected_i.valid) begin
        probe_o[Vcs*ProbeBits+:ProbeBits] <= describe({injected_i.tail, 3'b001, PortBits'(Port), injected_i.vc[0]},
                                                      injected_i.vc[1], injector_holds_i, 1'b1, injector_moves_i);
      end
    end
  end
endmodule
