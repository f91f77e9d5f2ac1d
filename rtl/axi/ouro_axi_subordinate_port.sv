// Gives a node's subordinate the requests that arrive, and addresses its answers.
//
// Every transaction has ID 0, so the answers come in order, and two queues tell whom each is for. Only a multicast can
// miss this node's range. Its data is then dropped here, and it is answered with DECERR in its turn.
module ouro_axi_subordinate_port
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
  import ouro_axi_pkg::*;
#(
    parameter  int                     Nodes       = 2,
    parameter  int                     DataBits    = 32,
    parameter  int                     AddressBits = 32,
    parameter  logic [AddressBits-1:0] Base        = '0,
    parameter  logic [AddressBits-1:0] Size        = '0,
    parameter  bit                     Lite        = 1'b0,
    parameter  type                    forth_t     = logic,  // see ouro_axi_endpoint
    parameter  type                    back_t      = logic,
    localparam int                     NumberBits  = index_bits(Nodes),
    localparam int                     FlitBits    = request_bits_of(DataBits, AddressBits)
) (
    input  logic                               clk_i,
    input  logic                               rst_i,
    input  coordinates_t [(1<<NumberBits)-1:0] coordinates_i,  // by node
    // From an ouro_receiver.
    input  logic                               valid_i,
    output logic                               ready_o,
    input  logic                               head_i,
    input  logic                               tail_i,
    input  logic [FlitBits-1:0]                flit_i,
    output forth_t                             subordinate_o,
    input  back_t                              subordinate_i,
    // To an ouro_response_sender.
    output logic                               read_valid_o,
    input  logic                               read_ready_i,
    output response_t                          read_o,
    output logic [DataBits-1:0]                read_data_o,
    output logic                               read_last_o,
    output logic                               write_valid_o,
    input  logic                               write_ready_i,
    output response_t                          write_o
);
  localparam int Pending = 16;  // reads, and as many writes, that the subordinate may have at once
  typedef logic [$clog2(Pending+1)-1:0] count_t;

  typedef struct packed {
    logic [NumberBits-1:0] source;
    slot_t                 slot;
    logic [7:0]            len;
    logic                  refused;
  } pending_t;

  // ---- Requests.

  command_t command;
  logic [AddressBits-1:0] offset;
  pending_t arriving;
  count_t reads, writes;
  logic ar_free, aw_free, w_free, starts_read, starts_write, unused;
  logic w_valid_q, w_last_q, is_refused_q;
  logic [DataBits+DataBits/8-1:0] w_q;

  assign {offset, command} = flit_i[AddressBits+$bits(command_t)-1:0];
  assign unused = ^{flit_i, command.header};
  assign arriving = '{source: NumberBits'(command.header.source), slot: command.tag.slot, len: command.burst.len,
                      refused: Size == '0 || offset > Size - 1'b1};

  assign w_free = !w_valid_q || subordinate_i.w_ready;
  assign ready_o = !head_i ? w_free
                 : command.tag.write ? aw_free && writes != count_t'(Pending) : ar_free && reads != count_t'(Pending);
  assign starts_read = valid_i && ready_o && head_i && !command.tag.write;
  assign starts_write = valid_i && ready_o && head_i && command.tag.write;

  ouro_axi_issuer #(.AddressBits(AddressBits), .Lite(Lite)) ar (
      .clk_i, .rst_i,
      .ready_o(ar_free), .load_i(starts_read), .address_i(Base + offset), .burst_i(command.burst),
      .valid_o(subordinate_o.ar_valid), .ready_i(subordinate_i.ar_ready),
      .address_o(subordinate_o.ar.address), .burst_o(subordinate_o.ar.burst)
  );
  ouro_axi_issuer #(.AddressBits(AddressBits), .Lite(Lite)) aw (
      .clk_i, .rst_i,
      .ready_o(aw_free), .load_i(starts_write && !arriving.refused), .address_i(Base + offset), .burst_i(command.burst),
      .valid_o(subordinate_o.aw_valid), .ready_i(subordinate_i.aw_ready),
      .address_o(subordinate_o.aw.address), .burst_o(subordinate_o.aw.burst)
  );

  assign subordinate_o.w_valid = w_valid_q;
  assign subordinate_o.w       = {w_last_q, w_q};

  always_ff @(posedge clk_i) begin
    if (starts_write) is_refused_q <= arriving.refused;
    if (w_free) w_valid_q <= valid_i && !head_i && !is_refused_q;
    if (w_free && valid_i && !head_i) {w_last_q, w_q} <= {Lite || tail_i, flit_i[$bits(w_q)-1:0]};
    if (rst_i) {w_valid_q, w_last_q, w_q} <= '0;
  end

  // ---- Answers. An AXI4-Lite device answers each beat of a write.

  // verilator lint_off UNUSEDSIGNAL
  pending_t read, write;  // no read is refused
  // verilator lint_on UNUSEDSIGNAL
  logic [7:0] r_beat_q, b_beat_q;
  resp_t merged_q, merged;
  logic takes_r, takes_b, is_last_b;

  ouro_fifo #(.Bits($bits(pending_t)), .Depth(Pending)) pending_reads (
      .clk_i, .rst_i, .push_i(starts_read), .entry_i(arriving),
      .pop_i(takes_r && read_last_o), .front_o(read), .count_o(reads)
  );
  ouro_fifo #(.Bits($bits(pending_t)), .Depth(Pending)) pending_writes (
      .clk_i, .rst_i, .push_i(starts_write), .entry_i(arriving),
      .pop_i(write_valid_o && write_ready_i), .front_o(write), .count_o(writes)
  );

  assign subordinate_o.r_ready = reads != '0 && read_ready_i;
  assign takes_r      = subordinate_i.r_valid && subordinate_o.r_ready;
  assign read_valid_o = takes_r;
  assign read_data_o  = subordinate_i.r.data;
  assign read_last_o  = r_beat_q == read.len;
  assign read_o       = '{resp: subordinate_i.r.resp, zero: '0, tag: {1'b0, read.slot},
                          destination: coordinates_i[read.source]};

  assign subordinate_o.b_ready = writes != '0 && !write.refused && write_ready_i;
  assign takes_b       = subordinate_i.b_valid && subordinate_o.b_ready;
  assign is_last_b     = !Lite || b_beat_q == write.len;
  assign merged        = merged_q | subordinate_i.b;
  assign write_valid_o = (takes_b && is_last_b) || (writes != '0 && write.refused);
  assign write_o       = '{resp: write.refused ? DecodeError : merged, zero: '0, tag: {1'b1, write.slot},
                           destination: coordinates_i[write.source]};

  always_ff @(posedge clk_i) begin
    if (takes_r) r_beat_q <= read_last_o ? '0 : r_beat_q + 1'b1;
    if (takes_b) {b_beat_q, merged_q} <= is_last_b ? '0 : {b_beat_q + 1'b1, merged};
    if (rst_i) {r_beat_q, b_beat_q, merged_q} <= '0;
  end
endmodule
