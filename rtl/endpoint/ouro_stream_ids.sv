// Gives each segment that arrives its tid: its source, unless that would make it part of another packet.
//
// Worms to different sets take different paths. So one may arrive between two segments of another packet from its
// source. Its packet then gets a tag in the bits of tid above the source.
module ouro_stream_ids
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter int Nodes = WindowLabels
) (
    input  logic    clk_i,
    input  logic    rst_i,
    input  logic    arrives_i,    // a multicast's header
    // verilator lint_off UNUSEDSIGNAL
    input  header_t header_i,
    // verilator lint_on UNUSEDSIGNAL
    output node_t   id_o
);
  localparam int SourceBits = index_bits(Nodes);
  localparam int TagBits = $bits(node_t) - SourceBits;
  typedef logic [11:0] short_number_t;

  // Of each source: whether an untagged packet is unfinished, and which.
  logic [(1<<SourceBits)-1:0] is_open_q;
  short_number_t numbers_q[1<<SourceBits];

  // verilator lint_off UNUSEDSIGNAL
  worm_number_t worm;
  // verilator lint_on UNUSEDSIGNAL
  logic [SourceBits-1:0] source;
  logic is_tagged;
  assign worm      = header_i.destination;
  assign source    = SourceBits'(header_i.source);
  assign is_tagged = arrives_i
                     && (is_open_q[source] ? numbers_q[source] != short_number_t'(worm.number) : worm.resumes);

  // Whole packets can share a tag, since nothing comes between their beats.
  always_comb begin
    if (!is_tagged) id_o = node_t'(source);
    else if (worm.resumes || header_i.relayed) id_o = {1'b1, (TagBits - 1)'(worm.number), source};
    else id_o = {TagBits'(1), source};
  end

  always_ff @(posedge clk_i) begin
    if (arrives_i && !is_tagged) begin
      is_open_q[source] <= header_i.relayed;
      numbers_q[source] <= short_number_t'(worm.number);
    end
    if (rst_i) is_open_q <= '0;
  end
endmodule
