// What the parts of the AXI4-Stream endpoint agree on.
// verilator lint_off UNUSEDPARAM
package ouro_endpoint_pkg;
  // A set of nodes takes a wire for each, at every node.
  localparam int MaxNodes = 256;
  localparam int WindowLabels = 16;
  localparam int DefaultMaxBeats = 64;

  // A header's `destination`, which in a worm is the message's number.
  localparam int AddressBits = 18;

  // Why a packet was dropped: {tkeep has a gap, too long, no destination}.
  localparam int FaultBits = 3;

  function automatic int windows_of(input int nodes);
    windows_of = (nodes + WindowLabels - 1) / WindowLabels;
  endfunction

  // The address bits of room for one packet's payload.
  function automatic int slot_bits_of(input int max_beats);
    slot_bits_of = max_beats < 8 ? 3 : $clog2(max_beats);
  endfunction
endpackage
// verilator lint_on UNUSEDPARAM
