// The board's serial protocol, which docs/board.md describes, and the payload that its nodes send and check.
// verilator lint_off UNUSEDPARAM
package ouro_board_pkg;
  localparam int Protocol = 1;
  localparam int MaxNodes = 16;
  localparam int RowBits = 9;  // a node holds 512 messages to send, and logs 512 deliveries

  // On the wire a frame is 12 bytes of 7 bits each, then their CRC in 3 more. Only the first has its top bit set.
  typedef struct packed {
    logic [6:0]         kind;
    logic [3:0]         node;
    logic [RowBits-1:0] row;
    logic [63:0]        data;
  } frame_t;
  localparam int FrameBits = 84;
  localparam int BodyBytes = 12;
  localparam int FrameBytes = 15;

  // A reply has the kind of its request.
  localparam logic [6:0] KindHello = 7'd1;  // stop and forget everything; the reply says what the board is
  localparam logic [6:0] KindAppend = 7'd2;  // `data` is the next message of `node`; no reply
  localparam logic [6:0] KindGenerate = 7'd3;  // every node makes up `row` + 1 messages from the seed in `data`
  localparam logic [6:0] KindStart = 7'd4;
  localparam logic [6:0] KindStatus = 7'd5;
  localparam logic [6:0] KindMessages = 7'd6;  // before the start: a reply for each message of `node`, up to `row`
  localparam logic [6:0] KindDeliveries = 7'd7;  // a reply for each delivery at `node`, up to `row`
  localparam logic [6:0] KindCorrupt = 7'd8;  // the only reply from a bad frame until the next hello

  typedef struct packed {
    logic [31:0]         cycle;
    logic                multicast;
    logic [14:0]         bytes;
    logic [MaxNodes-1:0] to;         // a node's number, or a bit for each
  } message_t;

  typedef struct packed {
    logic [31:0] cycle;      // the one after its last beat
    logic        corrupt;
    logic [14:0] bytes;
    logic        multicast;
    logic [6:0]  source;
    logic [7:0]  tag;
  } delivery_t;

  // CRC-16/CCITT, which starts from all ones.
  function automatic logic [15:0] crc_after(input logic [15:0] crc, input logic [7:0] data);
    crc_after = crc ^ {data, 8'b0};
    for (int i = 0; i < 8; i++) crc_after = {crc_after[14:0], 1'b0} ^ (crc_after[15] ? 16'h1021 : 16'h0);
  endfunction

  // The tag counts a source's messages, and is a payload's first byte.
  function automatic logic [7:0] payload_byte(input logic [7:0] tag, input logic [3:0] source, input logic [7:0] place);
    payload_byte = tag ^ place ^ (place[0] ? {source, 4'b0} : 8'b0);
  endfunction
endpackage
// verilator lint_on UNUSEDPARAM
