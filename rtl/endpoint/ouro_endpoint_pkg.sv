// What the parts of an endpoint agree on.
// verilator lint_off UNUSEDPARAM
package ouro_endpoint_pkg;
  import ouro_pkg::*;

  // A set of nodes takes a wire for each, at every node.
  localparam int MaxNodes = 256;
  localparam int WindowLabels = 16;
  localparam int DefaultMaxBeats = 64;
  localparam int DefaultFlushCycles = 1024;

  // Constant inputs that tell an endpoint where it is. All but `node` are its router's too.
  typedef struct packed {
    node_t                     node;
    node_t                     label;
    place_t                    place;
    neighbour_t [MaxPorts-1:0] neighbours;
  } straps_t;

  // The `destination` of a stream's worm.
  typedef logic [$bits(coordinates_t)-2:0] number_t;
  typedef struct packed {
    logic    resumes;  // an earlier segment began its packet
    number_t number;   // of that packet, among its source's multicasts
  } worm_number_t;

  // Why beats of a stream were dropped.
  typedef struct packed {
    logic bad_keep;
    logic reserved;
    logic no_destination;
  } faults_t;

  // The labels of a torus, filled up to whole windows.
  function automatic int labels_of(input int nodes);
    return (nodes + WindowLabels - 1) / WindowLabels * WindowLabels;
  endfunction

  // The bits of a number from 0 to `count` - 1, and one at least.
  function automatic int index_bits(input int count);
    return count > 1 ? $clog2(count) : 1;
  endfunction
endpackage
// verilator lint_on UNUSEDPARAM
