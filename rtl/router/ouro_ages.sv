// The age of the packet in each VC of an input. Outputs serve the input with the oldest packet first, so a source far
// from a busy link gets about as much of it as one nearby.
//
// Each bit of the ages is a vector by VC, so the greatest falls out bit by bit, without comparators.
module ouro_ages
  import ouro_pkg::*;
  import ouro_router_pkg::*;
#(
    parameter int Vcs = 6
) (
    input  logic                   clk_i,
    input  logic                   tick_i,
    input  logic [Vcs-1:0]         starts_i,    // a head arrives
    input  age_t                   age_i,       // with this age
    input  logic [Vcs-1:0]         renews_i,    // a long packet has had its turn
    input  logic [Vcs-1:0]         occupied_i,
    input  logic [$clog2(Vcs)-1:0] read_i,
    output age_t                   age_o,
    output age_t                   oldest_o     // a cycle late
);
  localparam int Bits = $bits(age_t);
  typedef logic [Vcs-1:0] set_t;

  set_t [Bits-1:0] bits_q;
  age_t oldest_q;
  assign oldest_o = oldest_q;

  always_comb begin
    age_o = 'x;
    if (occupied_i != '0) for (int b = 0; b < Bits; b++) age_o[b] = bits_q[b][read_i];
  end

  always_ff @(posedge clk_i) begin
    if (tick_i || (starts_i | renews_i) != '0) begin : update
      age_t age;
      for (int vc = 0; vc < Vcs; vc++) begin
        if (starts_i[vc] || renews_i[vc] || tick_i) begin
          for (int b = 0; b < Bits; b++) age[b] = bits_q[b][vc];
          age = starts_i[vc] ? age_i : renews_i[vc] ? '0 : older(age);
          for (int b = 0; b < Bits; b++) bits_q[b][vc] <= age[b];
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    oldest_q <= '0;
    if (occupied_i != '0) begin : find_oldest
      set_t left;
      age_t oldest;
      left = occupied_i;
      for (int b = Bits - 1; b >= 0; b--) begin
        oldest[b] = (left & bits_q[b]) != '0;
        left &= bits_q[b] | {Vcs{!oldest[b]}};
      end
      oldest_q <= oldest;
    end
  end
endmodule
