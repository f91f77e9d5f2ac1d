// What the parts of a router tell each other, and which VCs each class may take.
package ouro_router_pkg;
  import ouro_pkg::*;

  localparam int Classes = 4;
  localparam int TickCycles = 64;  // ages grow once in so many cycles in which the router holds a flit
  localparam int ParkTicks = 16;  // once in so many, a turn that still lacks a VC is parked
  localparam int BurstFlits = 8;  // a packet may keep an output to itself for so many flits
  localparam int TurnFlits = 32;  // after so many, it goes to the back of its input's order and is young again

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

  // The next two fill whole bytes and words, which simulates faster.

  // What an input offers in this cycle.
  typedef struct packed {
    logic [1:0] spare;
    logic       shows;     // a head that lacks only a VC, for the VC allocators
    hop_t       shown;
    age_t       oldest;    // of all its packets
    logic       in_burst;  // it would like the link in the next cycle too
    flit_t      flit;      // as it would appear on the link, but a head's VC is still to be chosen
    logic [7:0] request;   // a bit for the output that it asks for
  } offer_t;

  // What inputs need to know of an output.
  typedef struct packed {
    class_set_t classes_barred;  // with three cycles a hop: classes whose heads may not ask for it in this cycle
    logic [5:0] heads_barred;    // inputs whose heads may not
    logic [5:0] bodies_barred;   // and whose other flits
    logic [7:0] free;            // VCs that no packet is in
    logic [7:0] has_credit;
  } output_t;

  // A turn at an output looks for a head that waits, reserves a VC for it, and is over.
  typedef enum logic [1:0] {Looking, Reserved, Served} phase_e;

  // A class's highest VC is its escape. No class may take the escape of one that ranks above it, so every packet can
  // count on its own. With six VCs U0 < U1 < P < Q, and with four P < Q < U0 < U1. A wider U0 or P carries less.
  // `crosses_gap` below must agree with these.
  localparam logic [Classes-1:0][7:0] OfSix = {8'b111111, 8'b010011, 8'b001111, 8'b000011};  // {Q, P, U1, U0}
  localparam logic [Classes-1:0][7:0] OfFour = {8'b0011, 8'b0001, 8'b1111, 8'b0101};

  function automatic vc_set_t vcs_of(input class_e vc_class, input logic four_vcs);
    return vc_set_t'(four_vcs ? OfFour[vc_class] : OfSix[vc_class]);
  endfunction

  function automatic vc_t escape_of(input class_e vc_class, input logic four_vcs);
    // verilator lint_off UNUSEDSIGNAL
    vc_set_t vcs = vcs_of(vc_class, four_vcs);
    // verilator lint_on UNUSEDSIGNAL
    return vcs[5] ? 5 : vcs[4] ? 4 : vcs[3] ? 3 : vcs[2] ? 2 : vcs[1] ? 1 : 0;
  endfunction

  function automatic class_set_t classes_with_vc(input vc_set_t free, input logic four_vcs);
    class_set_t classes;
    for (int c = 0; c < Classes; c++) classes[c] = (free & vcs_of(class_e'(c), four_vcs)) != '0;
    return classes;
  endfunction

  // A head takes the lowest VC that it may, so that escapes stay free the longest. If it may take any, that is the
  // link's lowest free VC, but in the one class that has a gap below its escape: U0 of four, and P of six.
  // verilator lint_off UNUSEDSIGNAL
  function automatic logic crosses_gap(input vc_set_t free, input class_e vc_class, input logic four_vcs);
    return four_vcs ? vc_class == U0 && !free[0] : vc_class == P && free[1:0] == '0;
  endfunction

  function automatic vc_t past_gap(input logic four_vcs);
    return four_vcs ? 2 : 4;
  endfunction

  function automatic vc_t lowest_of(input vc_set_t vcs);
    return vcs[0] ? 0 : vcs[1] ? 1 : vcs[2] ? 2 : vcs[3] ? 3 : vcs[4] ? 4 : 5;
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  function automatic vc_t vc_for(input vc_set_t free, input class_e vc_class, input logic four_vcs);
    return crosses_gap(free, vc_class, four_vcs) ? past_gap(four_vcs) : lowest_of(free);
  endfunction

  function automatic age_t older(input age_t age);
    return age == '1 ? age : age + 1'b1;
  endfunction
endpackage
