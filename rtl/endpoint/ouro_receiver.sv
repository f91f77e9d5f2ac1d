// Merges streams of whole packets into one AXI4-Stream, a packet from each in turn. A header takes a cycle.
module ouro_receiver #(
    parameter int Streams  = 5,
    parameter int FlitBits = 32
) (
    input  logic                                      clk_i,
    input  logic                                      rst_i,
    input  logic [Streams*ouro_pkg::LocalBits-1:0]    flits_i,
    input  logic [Streams*FlitBits-1:0]               flit_data_i,
    output logic [Streams-1:0]                        flits_ready_o,
    output logic                                      valid_o,
    input  logic                                      ready_i,
    output logic [FlitBits-1:0]                       data_o,
    output logic [FlitBits/8-1:0]                     keep_o,
    output logic                                      last_o,
    output logic [ouro_pkg::NodeBits-1:0]             source_o,
    output logic                                      multicast_o,
    output logic [ouro_endpoint_pkg::AddressBits-1:0] number_o
);
  localparam int Bytes = FlitBits / 8;
  localparam int LocalBits = ouro_pkg::LocalBits;

  logic [Streams-1:0] offered;
  for (genvar stream = 0; stream < Streams; stream++) begin : gen_stream
    assign offered[stream] = flits_i[stream*LocalBits+LocalBits-1];
  end

  logic in_packet_q, padded_q, advance, takes;
  logic [$clog2(Streams)-1:0] stream_q, next_stream, chosen;
  logic [Streams-1:0] next_grant;
  assign advance       = !valid_o || ready_i;
  assign takes         = advance && offered != '0;
  assign chosen        = in_packet_q ? stream_q : next_stream;
  assign flits_ready_o = !advance ? '0 : in_packet_q ? Streams'(1) << stream_q : next_grant;

  ouro_arbiter #(
      .Count(Streams)
  ) arbiter (
      .clk_i,
      .rst_i,
      .request_i(offered),
      .grant_o  (next_grant),
      .winner_o (next_stream),
      .taken_i  (takes && !in_packet_q)
  );

  // An endpoint relays nothing, and a VC's lane is of no interest here.
  // verilator lint_off UNUSEDSIGNAL
  ouro_pkg::local_t flit;
  ouro_pkg::header_t header;
  // verilator lint_on UNUSEDSIGNAL
  logic [FlitBits-1:0] data;
  assign flit   = flits_i[chosen*LocalBits+:LocalBits];
  assign data   = flit_data_i[chosen*FlitBits+:FlitBits];
  assign header = data[31:0];

  always_ff @(posedge clk_i) begin
    if (advance) valid_o <= 1'b0;
    if (takes) begin
      in_packet_q <= !flit.tail;
      stream_q    <= chosen;
      valid_o     <= in_packet_q || flit.tail;
      last_o      <= flit.tail;
      data_o      <= data;
      if (in_packet_q) begin
        keep_o <= {Bytes{1'b1}} >> (flit.tail && padded_q ? data[FlitBits-8+:$clog2(Bytes)] : '0);
      end else begin
        keep_o      <= '0;
        padded_q    <= header.padded;
        source_o    <= header.source;
        number_o    <= header.destination;
        multicast_o <= flit.vc[1];
      end
    end
    if (rst_i) {in_packet_q, valid_o, last_o, data_o, keep_o, source_o, multicast_o} <= '0;
  end
endmodule
