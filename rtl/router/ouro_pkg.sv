// The layout of links, flits and straps. The C++ side is generated from these types.
package ouro_pkg;
  localparam int MaxDimensions = 3;
  localparam int MaxVcs = 6;
  localparam int MaxDepth = 16;
  localparam int MaxLinkCycles = 8;

  // Cycles, for those who estimate. Nothing in the router reads them, and a test holds them to it.
  // verilator lint_off UNUSEDPARAM
  localparam int CreditReturnCycles = 2;  // a credit's loop takes these, HopCycles and twice LinkCycles
  localparam int TapReadyCycles = 2;  // from `tap_ready_i` to the flit that it allows
  // verilator lint_on UNUSEDPARAM

  // Port 2 * axis faces the neighbour one up that axis, port 2 * axis + 1 the neighbour one down.
  typedef logic [2:0] port_t;
  typedef logic [2:0] vc_t;
  typedef logic [MaxVcs-1:0] vc_set_t;
  typedef logic [$clog2(MaxDepth+1)-1:0] credits_t;
  typedef logic [$clog2(MaxLinkCycles+1)-1:0] link_cycles_t;
  typedef logic [11:0] node_t;  // a node's number or its label
  typedef logic [5:0] coordinate_t;
  typedef logic [6:0] side_t;
  typedef coordinate_t [MaxDimensions-1:0] coordinates_t;  // {z, y, x}

  // How long a packet has been under way, in ticks. It stops at its greatest value.
  typedef logic [2:0] age_t;

  // A packet's class says which VCs of a link it may take. U0 and P still have a wrap ahead, and U1 and Q have none.
  // Worms are in P or Q. Unicasts are in U0 or U1, but for one of their two possible passes along the last axis.
  typedef enum logic [1:0] {U0, U1, P, Q} class_e;

  // ---- Wires beside the data. Each is all zeros in a cycle in which it carries nothing.

  // Says that a slot of that VC's buffer is free again.
  typedef struct packed {
    logic valid;
    vc_t  vc;
  } credit_t;

  typedef struct packed {
    logic   valid;
    vc_t    vc;
    logic   head;
    logic   tail;
    logic   multicast;
    class_e vc_class;
    age_t   age;
  } flit_t;

  // One direction of a link: a flit, and a credit for the flits that come the other way.
  typedef struct packed {
    credit_t credit;
    flit_t   flit;
  } link_t;

  // An injection port. A packet starts with the flit after a tail.
  typedef struct packed {
    logic valid;
    logic multicast;
    logic in_q;       // a worm whose labels do not wrap beyond this link may start in class Q
    logic tail;
  } inject_t;

  // A delivery tap. A packet starts with its VC's first flit after a tail.
  typedef struct packed {
    logic valid;
    logic multicast;
    vc_t  vc;
    logic tail;
  } tap_t;

  // ---- Flits. These fill the low 32 bits, which is the least flit width.

  // The first flit of a unicast. In a worm it follows the routing flits, and routers ignore it.
  typedef struct packed {
    logic         relayed;  // a relay list precedes the payload
    logic         padded;   // the packet's last byte counts the unused bytes of its last flit
    node_t        source;
    coordinates_t destination;
  } header_t;

  // Packets of one flow pass a tap one after another, which keeps them in order. A source's flow is `flow_of` it.
  typedef logic [3:0] flow_t;

  // A worm starts with one of these for each window of 16 labels that it serves, in the order that it gets there.
  typedef struct packed {
    logic [2:0]  reserved;
    flow_t       flow;
    logic        last;
    logic [7:0]  window;
    logic [15:0] mask;      // bit i is label 16 * window + i
  } routing_t;

  // What a NIC puts in the place of a worm's `destination`.
  typedef struct packed {
    node_t      acknowledger;  // the packet's last destination
    logic       more;          // the message goes on in the piece with the next number
    logic [4:0] number;        // of this piece, among its source's
  } piece_t;

  // Follows the header of a relayed packet, and is followed by `count` node numbers of 16 bits, or by a mask.
  typedef struct packed {
    logic [1:0] slice_axis;  // 3 for none; for `grid`, the axes done
    node_t      count;
    piece_t     tag;         // in a unicast; in a worm, a grid_t
  } relay_t;

  typedef struct packed {
    logic is_grid;
    logic reversed;
    logic everyone;  // nothing follows
    logic masked;    // a bit for each node follows
  } grid_t;

  function automatic flow_t flow_of(input node_t source);
    return source[3:0] ^ source[7:4] ^ source[11:8];
  endfunction

  // ---- Straps: constant inputs that tell a router where it is. All routers of a torus agree on the first four.

  typedef struct packed {
    logic                      mesh;        // no link wraps
    logic                      four_vcs;    // behave as with Vcs = 4, whatever the parameter
    logic                      two_orders;  // else plain dimension order
    side_t [MaxDimensions-1:0] sides;       // {z, y, x}; 1 along an axis that the torus lacks
    coordinates_t              coordinates;
  } place_t;

  typedef struct packed {
    logic  linked;  // worms may leave through this port
    logic  high;    // the link to this neighbour belongs to the high network
    node_t label;
  } neighbour_t;

  // ---- The probe: what the flit at the front of each queue did in the last cycle.

  typedef enum logic [2:0] {Empty, Moved, ChannelHeld, NoCredit, Receiver, Arbitration} state_e;

  typedef struct packed {
    state_e state;
    logic   head;
    logic   tail;
    logic   deliver;
    logic   forward;
    port_t  port;
    class_e vc_class;  // on the onward link or, with none, on the last
    logic   spare;
    vc_t    vc;        // for a head that has not moved, its class's escape
  } probe_t;

  typedef struct packed {
    probe_t              spare;     // whole words are quicker to simulate
    probe_t              injector;
    probe_t [MaxVcs-1:0] vcs;
  } port_probe_t;

  // ---- Widths, for designs that hold the ports in plain vectors.
  // verilator lint_off UNUSEDPARAM
  localparam int MaxPorts = 2 * MaxDimensions;
  localparam int NodeBits = $bits(node_t);
  localparam int LinkBits = $bits(link_t);
  localparam int InjectBits = $bits(inject_t);
  localparam int TapBits = $bits(tap_t);
  localparam int NeighbourBits = $bits(neighbour_t);
  localparam int PortProbeBits = $bits(port_probe_t);
  // verilator lint_on UNUSEDPARAM
endpackage
