// What the parts of a router tell each other, and which VCs each class may take.
package ouro_router_pkg;
  import ouro_pkg::*;

  localparam int Classes = 4;
  localparam int TickCycles = 64;  // ages grow once in so many cycles in which the router holds a flit
  localparam int BurstFlits = 8;  // a packet may keep an output to itself for so many flits
  localparam int TurnFlits = 32;  // after so many, it goes to the back of its input's order and is young again

  typedef logic [MaxPorts-1:0] port_set_t;
  typedef logic [Classes-1:0] class_set_t;

  // Where a packet goes on to.
  typedef struct packed {
    port_t  port;
    class_e vc_class;
  } hop_t;

  // Two packets with equal keys do not overlap at a tap. The class is part of it, or waiting there could deadlock.
  typedef struct packed {
    logic  multicast;
    logic  past_wrap;
    flow_t flow;
  } tap_key_t;

  // What routing makes of a flit.
  typedef struct packed {
    logic deliver;
    logic forward;
    hop_t hop;
  } route_t;

  // A flit that asks for a link, as it would appear there. A head's VC is still to be chosen.
  typedef struct packed {
    logic  in_burst;  // its input would like the link in the next cycle too
    flit_t flit;
  } offer_t;

  // What inputs need to know of an output.
  typedef struct packed {
    port_set_t heads_barred;   // inputs whose heads may not ask for it in this cycle
    port_set_t bodies_barred;  // and whose other flits
    vc_set_t   free;           // no packet is in it
    vc_set_t   has_credit;
  } output_t;

  // A class's highest VC is its escape. No class may take the escape of one that ranks above it, so every packet can
  // count on its own. With six VCs U0 < U1 < P < Q, and with four P < Q < U0 < U1. A wider U0 or P carries less.
  function automatic vc_set_t vcs_of(input class_e vc_class, input logic four_vcs);
    unique case (vc_class)
      U0: return four_vcs ? 6'b000101 : 6'b000011;
      U1: return 6'b001111;
      P: return four_vcs ? 6'b000001 : 6'b010011;
      Q: return four_vcs ? 6'b000011 : 6'b111111;
    endcase
  endfunction

  function automatic vc_t escape_of(input class_e vc_class, input logic four_vcs);
    unique case (vc_class)
      U0: return four_vcs ? 2 : 1;
      U1: return 3;
      P: return four_vcs ? 0 : 4;
      Q: return four_vcs ? 1 : 5;
    endcase
  endfunction

  function automatic class_set_t classes_with_vc(input vc_set_t free, input logic four_vcs);
    class_set_t classes;
    for (int c = 0; c < Classes; c++) classes[c] = (free & vcs_of(class_e'(c), four_vcs)) != '0;
    return classes;
  endfunction

  // A head takes the lowest VC that it may, so that escapes stay free the longest.
  function automatic vc_t vc_for(input vc_set_t free, input class_e vc_class, input logic four_vcs);
    vc_set_t usable = free & vcs_of(vc_class, four_vcs);
    vc_t vc = vc_t'(MaxVcs - 1);
    for (int lower = MaxVcs - 2; lower >= 0; lower--) if (usable[lower]) vc = vc_t'(lower);
    return vc;
  endfunction

  function automatic age_t older(input age_t age);
    return age == '1 ? age : age + 1'b1;
  endfunction
endpackage
