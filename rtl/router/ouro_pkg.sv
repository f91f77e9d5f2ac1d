// The layout of links, flits and straps. The C++ side is generated from these structures.
package ouro_pkg;
  // Port 2 * axis faces the neighbour one up that axis, port 2 * axis + 1 the neighbour one down.
  localparam int PortBits = 3;
  localparam int CoordinateBits = 6;
  localparam int SideBits = 7;
  localparam int NodeBits = 12;

  // A VC is {multicast, lane}: u0 and u1 carry unicasts, p and q carry worms.
  localparam int Vcs = 4;

  // ---- Wires beside the data. Each is all zeros in a cycle in which it carries nothing.

  // One direction of a link: a flit, and a credit for the flits that come the other way.
  typedef struct packed {
    logic       credit;
    logic [1:0] credit_vc;
    logic       valid;
    logic [1:0] vc;
    logic       head;
    logic       tail;
  } link_t;
  localparam int LinkBits = 8;

  // An injection port or a delivery tap. A packet starts with the flit after a tail.
  typedef struct packed {
    logic       valid;
    logic [1:0] vc;
    logic       tail;
  } local_t;
  localparam int LocalBits = 4;

  // ---- Flits. These fill the low 32 bits, which is the least flit width.

  // The first flit of a unicast. In a worm it follows the routing flits, and `destination` numbers the message.
  typedef struct packed {
    logic                        relayed;      // a relay list precedes the payload
    logic                        padded;       // the packet's last byte counts the unused bytes of its last flit
    logic [NodeBits-1:0]         source;
    logic [3*CoordinateBits-1:0] destination;  // {z, y, x}
  } header_t;

  // A worm starts with one of these for each window of 16 labels that it serves, in the order that it gets there.
  typedef struct packed {
    logic [6:0]  reserved;
    logic        last;
    logic [7:0]  window;
    logic [15:0] mask;      // bit i is label 16 * window + i
  } routing_t;

  // Follows the header of a relayed packet, and is followed by `count` node numbers of 16 bits. Routers ignore it.
  typedef struct packed {
    logic [1:0]                  slice_axis;  // 3 for none
    logic [NodeBits-1:0]         count;
    logic [3*CoordinateBits-1:0] number;      // of the message
  } relay_t;

  // ---- Straps: constant inputs that tell a router where it is.

  typedef struct packed {
    logic [3*SideBits-1:0]       sides;        // {z, y, x}; 1 along an axis that the torus lacks
    logic [3*CoordinateBits-1:0] coordinates;  // {z, y, x}
  } place_t;

  typedef struct packed {
    logic                linked;  // worms may leave through this port
    logic                high;    // the link to this neighbour belongs to the high network
    logic [NodeBits-1:0] label;
  } neighbour_t;
  localparam int NeighbourBits = 14;

  // ---- Inside the router.

  // What a router will do with a flit. One that is neither forwarded nor delivered is dropped.
  typedef struct packed {
    logic                tail;
    logic                routing;  // a routing flit, which is never delivered
    // The rest is the same for a whole packet.
    logic                deliver;
    logic                forward;
    logic [PortBits-1:0] port;
    logic                lane;
  } route_t;
  localparam int RouteBits = 8;
  localparam int PacketRouteBits = 6;

  // A flit that asks for a link, as it would appear there.
  typedef struct packed {
    logic [1:0] vc;
    logic       head;
    logic       tail;
  } offer_t;
  localparam int OfferBits = 4;

  // What the flit at the front of one queue did in the last cycle.
  typedef struct packed {
    logic [2:0]          state;
    logic                head;
    logic                tail;
    logic                deliver;
    logic                forward;
    logic [PortBits-1:0] port;
    logic [1:0]          vc;
  } probe_t;
  localparam int ProbeBits = 12;
  // A port's probe has one of those for each VC of its input and, above them, one for its injection port.
  localparam int PortProbeBits = 64;

  localparam logic [2:0] StateEmpty = 3'd0;
  localparam logic [2:0] StateMoved = 3'd1;
  localparam logic [2:0] StateChannelHeld = 3'd2;
  localparam logic [2:0] StateNoCredit = 3'd3;
  localparam logic [2:0] StateReceiver = 3'd4;
  localparam logic [2:0] StateArbitration = 3'd5;
endpackage
