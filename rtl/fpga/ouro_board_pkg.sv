// The board's serial protocol, which docs/board.md describes, and the payload that its nodes send and check.
// verilator lint_off UNUSEDPARAM
package ouro_board_pkg;
  localparam int Protocol = 2;
  localparam int MaxNodes = 16;
  localparam int RowBits = 9;  // a node holds 512 messages to send, and logs 512 deliveries

  typedef logic [$clog2(MaxNodes)-1:0] board_node_t;
  typedef logic [RowBits-1:0] row_t;
  typedef logic [RowBits:0] rows_t;
  typedef logic [63:0] word_t;

  // A reply has the kind of its request.
  typedef enum logic [6:0] {
    KindHello = 7'd1,  // stop and forget everything; the reply says what the board is
    KindAppend,        // `data` is the next message of `node`; no reply
    KindGenerate,      // every node makes up `row` + 1 messages from the seed in `data`
    KindStart,
    KindStatus,
    KindDeliveries,    // a reply for each delivery at `node`, up to `row`
    KindCorrupt        // the only reply from a bad frame until the next hello
  } kind_e;

  // On the wire a frame is 12 bytes of 7 bits each, then their CRC in 3 more. Only the first has its top bit set.
  typedef struct packed {
    kind_e       kind;
    board_node_t node;
    row_t        row;
    word_t       data;
  } frame_t;
  localparam int BodyBytes = $bits(frame_t) / 7;
  localparam int FrameBytes = BodyBytes + 3;

  typedef struct packed {
    logic [7:0]      protocol;
    logic [2:0][7:0] sides;       // {z, y, x}
    logic [7:0]      flit_bytes;
    logic [7:0]      depth;
    logic [2:0]      vcs;
    logic            two_orders;
    logic [1:0]      hop_cycles;
    logic [9:0]      max_beats;
  } identity_t;

  typedef struct packed {
    logic [31:0] cycle;
    logic        dropped;
    logic        overflowed;
    rows_t       messages;
    rows_t       sent;
    rows_t       deliveries;
  } status_t;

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
    return tag ^ place ^ (place[0] ? {source, 4'b0} : 8'b0);
  endfunction
endpackage
// verilator lint_on UNUSEDPARAM
