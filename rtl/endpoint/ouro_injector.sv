// Sends a packet through one port: its routing flits if it has any, its header, then its payload.
//
// It keeps its own copy of both payload slots, so a worm that is held up never holds up another.
module ouro_injector #(
    parameter int FlitBits = 32,
    parameter int SlotBits = 6
) (
    input  logic                           clk_i,
    input  logic                           rst_i,
    input  logic                           write_i,
    input  logic [SlotBits:0]              write_address_i,
    input  logic [FlitBits-1:0]            write_data_i,
    input  logic                           start_i,          // only while not busy
    input  logic [1:0]                     vc_i,             // with start_i
    output logic                           busy_o,           // the next three must hold still
    input  logic [31:0]                    header_i,
    input  logic                           slot_i,
    input  logic [SlotBits:0]              flits_i,          // of payload
    input  logic                           routing_valid_i,
    input  logic [31:0]                    routing_i,
    output logic                           routing_taken_o,
    output logic [ouro_pkg::LocalBits-1:0] flit_o,
    output logic [FlitBits-1:0]            data_o,
    input  logic                           ready_i
);
  (* no_rw_check *) logic [FlitBits-1:0] slots_q[2<<SlotBits];
  logic [FlitBits-1:0] payload_q;
  logic [31:0] prefix_q;  // a routing flit or the header
  logic [SlotBits:0] sent_q, sent;  // payload flits
  logic [1:0] vc_q;
  logic header_sent_q, shows_payload_q, advance;
  ouro_pkg::local_t flit_q;

  // `ready_i` ends the router's longest path. A flit that it refuses is parked, so that it drives only `parked_q`.
  ouro_pkg::local_t parked_q;
  logic [FlitBits-1:0] parked_data_q;

  assign advance         = !parked_q.valid;
  assign routing_taken_o = advance;
  assign sent            = header_sent_q ? sent_q + 1'b1 : '0;
  assign flit_o          = parked_q.valid ? parked_q : flit_q;
  assign data_o          = parked_q.valid ? parked_data_q : shows_payload_q ? payload_q : FlitBits'(prefix_q);

  always_ff @(posedge clk_i) begin
    if (write_i) slots_q[write_address_i] <= write_data_i;
    if (advance && busy_o) payload_q <= slots_q[{slot_i, sent_q[SlotBits-1:0]}];
  end

  always_ff @(posedge clk_i) begin
    parked_q      <= ready_i ? '0 : flit_o;
    parked_data_q <= data_o;
    if (advance) flit_q <= '0;
    if (advance && busy_o) begin
      flit_q          <= {1'b1, vc_q, !routing_valid_i && sent == flits_i};
      busy_o          <= routing_valid_i || sent != flits_i;
      prefix_q        <= routing_valid_i ? routing_i : header_i;
      header_sent_q   <= !routing_valid_i;
      shows_payload_q <= header_sent_q;
      sent_q          <= sent;
    end
    if (start_i) begin
      busy_o        <= 1'b1;
      vc_q          <= vc_i;
      header_sent_q <= 1'b0;
    end
    if (rst_i) begin
      flit_q   <= '0;
      parked_q <= '0;
      busy_o   <= 1'b0;
    end
  end
endmodule
