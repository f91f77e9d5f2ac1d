// A FIFO for each VC of a link. One flit may be pushed and one popped in a cycle; credits keep a FIFO from overflowing.
//
// The flits share one RAM with one read port. Each FIFO's front route is kept in a register, for arbitration.
module ouro_vc_buffers #(
    parameter int FlitBits = 32,
    parameter int Depth    = 4
) (
    input  logic                                         clk_i,
    input  logic                                         rst_i,
    input  logic                                         push_i,
    input  logic [1:0]                                   push_vc_i,
    input  logic                                         starts_i,        // else the packet's route stays as it is
    input  logic [ouro_pkg::RouteBits-1:0]               route_i,
    input  logic [FlitBits-1:0]                          data_i,
    output logic [ouro_pkg::Vcs-1:0]                     occupied_o,
    output logic [ouro_pkg::Vcs*ouro_pkg::RouteBits-1:0] front_routes_o,  // of the VCs that are occupied
    input  logic [ouro_pkg::Vcs-1:0]                     read_i,          // one-hot
    input  logic [1:0]                                   read_vc_i,       // its index
    output logic [FlitBits-1:0]                          data_o,          // in the same cycle
    input  logic                                         pop_i
);
  localparam int Vcs = ouro_pkg::Vcs;
  localparam int RouteBits = ouro_pkg::RouteBits;
  localparam int PacketRouteBits = ouro_pkg::PacketRouteBits;
  localparam int SlotBits = Depth > 1 ? $clog2(Depth) : 1;  // at 0, Verilator stops before the router says why

  logic [FlitBits-1:0] data_q[Vcs<<SlotBits];
  logic [RouteBits:0] next_routes_q[Vcs<<SlotBits];  // {starts, route} of the flit behind the one in that slot
  logic [Vcs*SlotBits-1:0] back_slots_q, front_slots_q;  // of each FIFO's last and first flit

  always_comb begin
    data_o = 'x;
    if (occupied_o != '0) data_o = data_q[{read_vc_i, front_slots_q[read_vc_i*SlotBits+:SlotBits]}];
  end

  // A flit's route, given that of the flit before it.
  function automatic logic [RouteBits-1:0] follow(input logic [PacketRouteBits-1:0] previous,
                                                  input logic [RouteBits:0] entry);
    follow = entry[RouteBits] ? entry[RouteBits-1:0] : {entry[RouteBits-1:PacketRouteBits], previous};
  endfunction

  // `pop_i` and `read_i` come late in the cycle. Spelled out VC by VC, they only enable flip-flops.
  always_ff @(posedge clk_i) begin : update
    logic [SlotBits-1:0] back, front;
    logic [RouteBits:0] arriving;
    logic [PacketRouteBits-1:0] previous;
    logic [Vcs-1:0] pushed;
    arriving = 'x;
    pushed   = '0;
    if (push_i) begin
      arriving = {starts_i, route_i};
      pushed   = Vcs'(1) << push_vc_i;
      back     = back_slots_q[push_vc_i*SlotBits+:SlotBits];
      next_routes_q[{push_vc_i, back}] <= arriving;
      back = back + 1'b1;
      data_q[{push_vc_i, back}] <= data_i;
      for (int vc = 0; vc < Vcs; vc++) begin
        if (pushed[vc]) begin
          previous = front_routes_o[vc*RouteBits+:PacketRouteBits];
          if (!occupied_o[vc]) front_routes_o[vc*RouteBits+:RouteBits] <= follow(previous, arriving);
          back_slots_q[vc*SlotBits+:SlotBits] <= back;
          occupied_o[vc] <= 1'b1;
        end
      end
    end
    if (pop_i) begin
      for (int vc = 0; vc < Vcs; vc++) begin
        if (read_i[vc]) begin
          previous = front_routes_o[vc*RouteBits+:PacketRouteBits];
          front    = front_slots_q[vc*SlotBits+:SlotBits];
          if (front != back_slots_q[vc*SlotBits+:SlotBits]) begin
            front_routes_o[vc*RouteBits+:RouteBits] <= follow(previous, next_routes_q[{2'(vc), front}]);
          end else if (pushed[vc]) front_routes_o[vc*RouteBits+:RouteBits] <= follow(previous, arriving);
          else occupied_o[vc] <= 1'b0;
          front_slots_q[vc*SlotBits+:SlotBits] <= front + 1'b1;
        end
      end
    end
    if (rst_i) begin
      occupied_o    <= '0;
      front_slots_q <= '0;
      back_slots_q  <= '1;
    end
  end

`ifdef FORMAL
  // What each FIFO holds, for the properties of the modules above.
  (* keep *) logic [5*Vcs-1:0] counts;
  (* keep *) logic [Vcs*Depth*(FlitBits+1)-1:0] queued;  // {tail, data}, from the front
  (* keep *) logic [Vcs-1:0] ends_open;  // its last flit is forwarded, and no tail

  always_ff @(posedge clk_i) begin
    for (int vc = 0; vc < Vcs; vc++) begin
      counts[5*vc+:5] <= rst_i ? '0 : counts[5*vc+:5] + 5'(push_i && push_vc_i == vc) - 5'(pop_i && read_i[vc]);
    end
  end

  logic slots_agree, turns_in_mid_packet;
  logic [SlotBits-1:0] slot;
  logic [RouteBits:0] entry;
  ouro_pkg::route_t route;
  always_comb begin
    {slots_agree, turns_in_mid_packet, ends_open} = {2'b10, Vcs'(0)};
    for (int vc = 0; vc < Vcs; vc++) begin
      slot = front_slots_q[vc*SlotBits+:SlotBits];
      slots_agree &= counts[5*vc+:5] <= Depth && occupied_o[vc] == (counts[5*vc+:5] != '0);
      slots_agree &= back_slots_q[vc*SlotBits+:SlotBits] == SlotBits'(slot + counts[5*vc+:5] - 1'b1);
      entry = {1'b1, front_routes_o[vc*RouteBits+:RouteBits]};
      route = '0;
      for (int place = 0; place < Depth; place++) begin
        route = follow(PacketRouteBits'(route), entry);
        queued[(vc*Depth+place)*(FlitBits+1)+:FlitBits+1] = {route.tail, data_q[{2'(vc), slot}]};
        if (place < counts[5*vc+:5]) begin
          turns_in_mid_packet |= ends_open[vc] && entry[RouteBits];
          ends_open[vc] = route.forward && !route.tail;
        end
        entry = next_routes_q[{2'(vc), slot}];
        slot  = slot + 1'b1;
      end
    end
    if (push_i && !rst_i) overflow_of_a_buffer : assert (counts[5*push_vc_i+:5] < Depth);
    mixing_of_routes : assert (!turns_in_mid_packet);
    invariant_of_the_slots : assert (slots_agree);
  end
`endif
endmodule
