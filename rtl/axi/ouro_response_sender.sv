// Sends a subordinate's answers. Above the router's ports there is one more, for answers to the node's own manager.
//
// A packet goes on only while its next beat is at hand, so the network never waits for the subordinate.
module ouro_response_sender
  import ouro_pkg::*;
  import ouro_axi_pkg::*;
#(
    parameter  int Dimensions = 2,
    parameter  int DataBits   = 32,
    localparam int Ports      = 2 * Dimensions,
    localparam int FlitBits   = DataBits + $bits(response_t)
) (
    input  logic                clk_i,
    input  logic                rst_i,
    input  place_t              place_i,
    input  logic                read_valid_i,   // only while ready
    output logic                read_ready_o,
    input  response_t           read_i,
    input  logic [DataBits-1:0] read_data_i,
    input  logic                read_last_i,
    input  logic                write_valid_i,
    output logic                write_ready_o,
    input  response_t           write_i,
    output inject_t [Ports:0]   inject_o,
    output logic [FlitBits-1:0] inject_data_o,  // for whichever port
    input  logic [Ports:0]      inject_ready_i
);
  localparam int Beats = 4;

  logic [$clog2(Beats+1)-1:0] beats;
  logic [DataBits-1:0] data;
  response_t read, write_q, response;
  logic is_last, has_write_q, in_packet_q, sends_read, sends_write, tail;

  assign read_ready_o  = beats != $bits(beats)'(Beats);
  assign write_ready_o = !has_write_q;

  ouro_fifo #(.Bits(1 + FlitBits), .Depth(Beats)) read_beats (
      .clk_i, .rst_i, .push_i(read_valid_i), .entry_i({read_last_i, read_data_i, read_i}),
      .pop_i(sends_read), .front_o({is_last, data, read}), .count_o(beats)
  );

  // A flit that its port refuses is parked, as in ouro_injector.
  logic [Ports:0] ports, parked_ports_q;  // one-hot, or none
  logic [FlitBits-1:0] parked_data_q;
  logic is_parked_q, parked_tail_q, leaves;
  port_t port;
  class_e unused_class;

  // A write's answer goes first. Reads cannot starve, since the next one takes a cycle to come.
  assign sends_write = !is_parked_q && has_write_q && !in_packet_q;
  assign sends_read  = !is_parked_q && !sends_write && beats != '0;
  assign response    = sends_write ? write_q : read;

  ouro_unicast_route #(
      .Dimensions(Dimensions)
  ) first_hop (
      .valid_i      (sends_read || sends_write),
      .place_i,
      .destination_i(response.destination),
      .injected_i   (1'b1),
      .from_port_i  (port_t'(0)),
      .from_class_i (U0),
      .forward_o    (leaves),
      .port_o       (port),
      .class_o      (unused_class)
  );

  always_comb begin
    {ports, tail, inject_data_o} = {parked_ports_q, parked_tail_q, parked_data_q};
    if (sends_read || sends_write) begin
      ports         = (Ports + 1)'(1) << (leaves ? port : port_t'(Ports));
      tail          = sends_write || is_last || beats == 1;
      inject_data_o = {sends_write ? '0 : data, response};
    end
    for (int p = 0; p <= Ports; p++) begin
      inject_o[p] = '{valid: ports[p], multicast: 1'b0, in_q: 1'b0, tail: ports[p] && tail};
    end
  end

  always_ff @(posedge clk_i) begin
    {parked_ports_q, parked_tail_q, parked_data_q} <= {ports & ~inject_ready_i, tail, inject_data_o};
    is_parked_q <= (ports & ~inject_ready_i) != '0;
    if (sends_read) in_packet_q <= !tail;
    if (sends_write) has_write_q <= 1'b0;
    if (write_valid_i && write_ready_o) {has_write_q, write_q} <= {1'b1, write_i};
    if (rst_i) {parked_ports_q, is_parked_q, in_packet_q, has_write_q} <= '0;
  end
endmodule
