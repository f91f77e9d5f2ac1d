// Makes a source rest between multicasts while the network holds its worms up.
//
// A worm that waits holds a VC on many links, so a network that is filled with worms finishes few, and none at all of
// some sources. Back-pressure is the only sign that it needs: no receiver has to answer.
//
// Each cycle of a long hold lengthens the pause by four cycles, and each new multicast shortens it by a quarter.
module ouro_pacer
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int  MaxBeats = DefaultMaxBeats,
    localparam type beats_t  = logic [$clog2(MaxBeats+1)-1:0]
) (
    input  logic                      clk_i,
    input  logic                      rst_i,
    input  side_t [MaxDimensions-1:0] sides_i,
    input  logic                      starts_i,  // a multicast
    input  beats_t                    beats_i,
    input  logic                      offers_i,  // a flit of any of its worms
    input  logic                      moves_i,   // the router takes one
    output logic                      rests_o,
    output logic                      idle_o
);
  // Worms that merely share a link, or wait for credits, move more often than this.
  localparam int PatientCycles = 15;

  typedef logic [$bits(beats_t)+$bits(side_t)-1:0] pause_t;  // in fours of cycles

  // A full network needs longer for a multicast the longer it is, and the wider the torus. A pause far beyond that
  // would take a source's share from it.
  pause_t span, longest_q, pause_q;
  assign span = pause_t'(sides_i[0]) + pause_t'(sides_i[1]) + pause_t'(sides_i[2]);

  logic [$clog2(PatientCycles+1)-1:0] patience_q;
  logic [$bits(pause_t)+1:0] rest_q;
  logic is_held_q, rests_q;
  assign rests_o = rests_q;
  assign idle_o  = !rests_q && !is_held_q && patience_q == $bits(patience_q)'(PatientCycles);

  always_ff @(posedge clk_i) begin
    is_held_q <= offers_i && !moves_i;
    if (!is_held_q) patience_q <= $bits(patience_q)'(PatientCycles);
    else if (patience_q != '0) patience_q <= patience_q - 1'b1;

    if (starts_i) begin
      longest_q <= pause_t'(beats_i) * span + span;
      pause_q   <= (pause_q >> 1) + (pause_q >> 2);
    end else if (is_held_q && patience_q == '0 && pause_q < longest_q) begin
      pause_q <= pause_q + 1'b1;
    end

    if (offers_i) begin
      rests_q <= pause_q != '0;
      rest_q  <= {pause_q, 2'b00};
    end else if (rests_q) begin
      rests_q <= rest_q != 1;
      rest_q  <= rest_q - 1'b1;
    end
    if (rst_i) {is_held_q, rests_q, pause_q} <= '0;
  end
endmodule
