// Sends a packet through one port: its routing flits if it has any, its header, then its payload.
//
// It keeps its own copy of both payload slots, so a worm that is held up never holds up another.
module ouro_injector
  import ouro_pkg::*;
  import ouro_endpoint_pkg::*;
#(
    parameter  int  FlitBits    = 32,
    parameter  int  PayloadBits = FlitBits,
    parameter  int  MaxBeats    = DefaultMaxBeats,
    localparam type beats_t     = logic [$clog2(MaxBeats+1)-1:0]
) (
    input  logic                          clk_i,
    input  logic                          rst_i,
    input  logic                          write_i,
    input  logic [index_bits(MaxBeats):0] write_address_i,  // {slot, beat}
    input  logic [PayloadBits-1:0]        write_data_i,
    // A start, while not busy.
    input  logic                          start_i,
    input  logic                          multicast_i,
    input  logic                          in_q_i,
    input  logic                          empty_i,          // it has no payload
    // From the cycle after a start, and as long as it is busy.
    output logic                          busy_o,
    input  logic [FlitBits-1:0]           header_i,
    input  logic                          slot_i,
    input  beats_t                        beats_i,
    input  logic                          routing_valid_i,
    input  routing_t                      routing_i,
    output logic                          routing_taken_o,
    // The router.
    output inject_t                       flit_o,
    output logic [FlitBits-1:0]           data_o,
    input  logic                          ready_i
);
  localparam int BeatBits = index_bits(MaxBeats);
  typedef enum logic [1:0] {Routing, Header, Payload} part_e;

  (* no_rw_check *) logic [PayloadBits-1:0] slots_q[2<<BeatBits];
  logic [PayloadBits-1:0] payload_q;
  routing_t routing_q;
  inject_t flit_q;
  part_e part_d, part_q;  // that `flit_q` belongs to
  beats_t sent_d, sent_q;
  logic has_more_q, advances, ends;

  // `ready_i` ends a long path of the router. A flit that it refuses is parked, so that it drives only `parked_q`.
  inject_t parked_q;
  logic [FlitBits-1:0] parked_data_q;

  assign advances        = !parked_q.valid;
  assign routing_taken_o = advances;
  assign busy_o          = has_more_q || (flit_q.valid && !advances);
  assign part_d          = routing_valid_i ? Routing : part_q == Routing ? Header : Payload;
  assign sent_d          = sent_q + beats_t'(part_q != Routing);
  assign ends            = !routing_valid_i && sent_d == beats_i;

  always_comb begin
    flit_o = parked_q.valid ? parked_q : flit_q.valid ? flit_q : '0;
    if (parked_q.valid) data_o = parked_data_q;
    else if (part_q == Payload) data_o = FlitBits'(payload_q);
    else if (part_q == Header) data_o = header_i;
    else data_o = FlitBits'(routing_q);
  end

  always_ff @(posedge clk_i) begin
    if (write_i) slots_q[write_address_i] <= write_data_i;
    if (advances && has_more_q) payload_q <= slots_q[{slot_i, sent_q[BeatBits-1:0]}];
  end

  always_ff @(posedge clk_i) begin
    parked_q      <= ready_i ? '0 : flit_o;
    parked_data_q <= data_o;
    if (start_i) begin  // A unicast's header shows at once.
      flit_q     <= '{valid: !multicast_i, multicast: multicast_i, in_q: in_q_i, tail: empty_i};
      part_q     <= multicast_i ? Routing : Header;
      has_more_q <= multicast_i || !empty_i;
      sent_q     <= '0;
    end else if (advances && has_more_q) begin
      flit_q.valid <= 1'b1;
      flit_q.tail  <= ends;
      part_q       <= part_d;
      has_more_q   <= !ends;
      sent_q       <= sent_d;
      routing_q    <= routing_i;
    end else if (advances) begin
      flit_q <= '0;
    end
    if (rst_i) {flit_q, parked_q, has_more_q} <= '0;
  end

  loss_by_an_early_start :
  assert property (@(posedge clk_i) disable iff (rst_i) !(start_i && busy_o));
endmodule
