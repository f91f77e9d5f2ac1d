// How AXI4 transactions travel as flits: requests on one torus, and responses on another.
// verilator lint_off UNUSEDPARAM
package ouro_axi_pkg;
  import ouro_pkg::*;

  localparam int PageBits = 12;  // no burst crosses a page of 4 KiB
  localparam int MaxOutstanding = 32;
  localparam int ResponseVcs = 4;  // unicasts alone gain little from six

  // An error outranks an OKAY, and DECERR outranks SLVERR, so responses are merged by `|`.
  typedef logic [1:0] resp_t;
  localparam resp_t DecodeError = 2'b11;

  typedef enum logic [1:0] {Fixed, Increment, Wrap} burst_e;

  typedef struct packed {
    logic [7:0] len;    // beats, less one
    logic [2:0] size;
    burst_e     kind;
    logic [3:0] cache;
    logic [2:0] prot;
  } burst_t;

  // Names a transaction among those that its manager has outstanding. AXI's IDs stay at the manager.
  typedef logic [$clog2(MaxOutstanding)-1:0] slot_t;
  typedef struct packed {
    logic  write;
    slot_t slot;
  } tag_t;

  // The low bits of a request's first flit. The offset into its target's range stands above them. Each later flit of a
  // write is {wstrb, wdata}.
  typedef struct packed {
    burst_t  burst;
    tag_t    tag;
    header_t header;
  } command_t;

  // The low bits of every flit of a response, below rdata. Each can be a packet's header: routers read `destination`,
  // and keep in order the packets that agree where a header has its source.
  typedef struct packed {
    resp_t                                 resp;
    logic [$bits(node_t)-$bits(tag_t)-1:0] zero;
    tag_t                                  tag;
    coordinates_t                          destination;
  } response_t;

  function automatic int request_bits_of(input int data_bits, input int address_bits);
    int command = $bits(command_t) + address_bits, beat = data_bits + data_bits / 8;
    return ((command > beat ? command : beat) + 31) / 32 * 32;
  endfunction

  // Node n's range starts n 256ths into the address space. Each base takes `address_bits`, node 0's lowest.
  typedef logic [ouro_endpoint_pkg::MaxNodes*64-1:0] bases_t;
  function automatic bases_t default_bases(input int address_bits);
    default_bases = 0;
    for (int node = 0; node < ouro_endpoint_pkg::MaxNodes; node++) begin
      default_bases[(node+1)*address_bits-1-:8] = 8'(node);
    end
  endfunction

  function automatic logic [63:0] default_size(input int address_bits);
    return 64'd1 << (address_bits - 8);
  endfunction
endpackage
// verilator lint_on UNUSEDPARAM
