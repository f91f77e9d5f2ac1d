// What the checkers share. They reach into the router by these names.
`define ROUTER ouro_proof.router
`define IN(port) `ROUTER.gen_port[port].in
`define OUT(port) `ROUTER.gen_port[port].out
`define CLAIM(claim) assert property (@(posedge `ROUTER.clk_i) disable iff (`ROUTER.rst_i) claim)
`define GIVEN(premise) assume property (@(posedge `ROUTER.clk_i) disable iff (`ROUTER.rst_i) premise)

package ouro_proof_pkg;
  import ouro_pkg::*;
  import ouro_router_pkg::*;

  // One VC of a link, as its wires have shown it up to the last cycle.
  typedef struct packed {
    credits_t unpaid;     // flits that have crossed, and whose credits have not come back
    logic     in_packet;  // a head has crossed, and its tail has not
    logic     multicast;  // of that packet
  } channel_t;

  // By VC of an input: the flits that it may still send before it goes to the back of the input's order.
  typedef logic [MaxVcs-1:0][$clog2(TurnFlits):0] shares_t;

  // How far a choice stage is from choosing a VC that can move, or one that comes before it.
  typedef struct packed {
    logic                        is_left_out;  // until the others have failed, or a flit leaves
    logic                        is_passed;    // the choice is of no VC, or of one behind it
    logic [$clog2(MaxVcs+1)-1:0] unfailed;
  } detour_t;

  // The front flit of a queue.
  typedef struct packed {
    logic    waits;    // it is a head that lacks only a VC and the link
    logic    in_line;  // no later head that goes its way was preferred before it began to wait
    logic    leaves;   // in this cycle
    hop_t    hop;
    age_t    age;
    age_t    oldest;   // the age with which its input competes
    shares_t ahead;    // of the VCs that come before it; zero for the others
    detour_t detour;
  } head_t;

  // Stands in for $onehot, which read_slang lacks.
  function automatic logic is_one_hot(input logic [63:0] bits);
    logic some = 1'b0, several = 1'b0;
    for (int i = 0; i < $bits(bits); i++) {some, several} = {some || bits[i], several || (some && bits[i])};
    return some && !several;
  endfunction

  function automatic logic none_grows(input shares_t earlier, input shares_t later);
    for (int vc = 0; vc < MaxVcs; vc++) if (later[vc] > earlier[vc]) return 1'b0;
    return 1'b1;
  endfunction

  function automatic logic waits_for(input head_t head, input int port, input class_e vc_class);
    return head.waits && head.hop == hop_t'{port: port_t'(port), vc_class: vc_class};
  endfunction
endpackage
