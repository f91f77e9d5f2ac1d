// Merges what a router's taps deliver and what the node sends to itself, a packet from each in turn.
module ouro_receiver
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter int Ports       = 4,
    parameter int FlitBits    = 32,
    parameter int Vcs         = 6,
    parameter int MaxBeats    = DefaultMaxBeats,
    parameter bit CutsThrough = 1'b0              // see ouro_tap_buffer
) (
    input  logic                           clk_i,
    input  logic                           rst_i,
    input  tap_t [Ports-1:0]               tap_i,
    input  logic [Ports-1:0][FlitBits-1:0] tap_data_i,
    output logic [Ports-1:0][Vcs-1:0]      tap_ready_o,
    input  inject_t                        own_i,
    input  logic [FlitBits-1:0]            own_data_i,
    output logic                           own_ready_o,
    output logic                           valid_o,
    input  logic                           ready_i,
    output logic                           head_o,
    output logic                           tail_o,
    output logic                           multicast_o,
    output logic [FlitBits-1:0]            data_o,
    output logic                           idle_o
);
  logic [Ports:0] valids, readies, tails, multicasts;
  logic [Ports:0][FlitBits-1:0] data;
  logic [Ports-1:0] idles;

  for (genvar port = 0; port < Ports; port++) begin : gen_tap
    ouro_tap_buffer #(
        .FlitBits   (FlitBits),
        .Vcs        (Vcs),
        .MaxBeats   (MaxBeats),
        .CutsThrough(CutsThrough)
    ) buffer (
        .clk_i,
        .rst_i,
        .tap_i      (tap_i[port]),
        .tap_data_i (tap_data_i[port]),
        .tap_ready_o(tap_ready_o[port]),
        .valid_o    (valids[port]),
        .ready_i    (readies[port]),
        .multicast_o(multicasts[port]),
        .tail_o     (tails[port]),
        .data_o     (data[port]),
        .idle_o     (idles[port])
    );
  end

  logic unused_in_q;
  assign unused_in_q       = own_i.in_q;
  assign valids[Ports]     = own_i.valid;
  assign multicasts[Ports] = own_i.multicast;
  assign tails[Ports]      = own_i.tail;
  assign data[Ports]       = own_data_i;
  assign own_ready_o       = readies[Ports];

  logic in_packet_q;
  logic [$clog2(Ports+1)-1:0] stream, stream_q, next_stream;
  logic [Ports:0] unused_grant;
  ouro_arbiter #(
      .Count(Ports + 1)
  ) arbiter (
      .clk_i,
      .rst_i,
      .request_i(valids),
      .grant_o  (unused_grant),
      .winner_o (next_stream),
      .taken_i  (valid_o && ready_i && !in_packet_q)
  );

  assign stream      = in_packet_q ? stream_q : next_stream;
  assign readies     = (Ports + 1)'(ready_i) << stream;
  assign valid_o     = valids[stream];
  assign head_o      = !in_packet_q;
  assign tail_o      = tails[stream];
  assign multicast_o = multicasts[stream];
  assign data_o      = data[stream];
  assign idle_o      = &idles;

  always_ff @(posedge clk_i) begin
    if (valid_o && ready_i) {in_packet_q, stream_q} <= {!tail_o, stream};
    if (rst_i) in_packet_q <= 1'b0;
  end
endmodule
