// Takes the place of each assertion, so that a search of two cycles from any state is a whole proof by induction.
//
// Either the first cycle resets, or all assertions hold in it; none may then be violated in the second.
// With FROM_RESET it always resets, so a violation in any later cycle is a true fault.
module ouro_obligation (
    input logic A,     // the ports of Yosys's $assert cell
    input logic EN,
    input logic rst_i
);
  (* keep, violation *) logic violated;
  assign violated = EN && !A && !$initstate;

`ifdef FROM_RESET
  always_comb assume (!$initstate || rst_i);
`else
  always_comb assume (!$initstate || rst_i || !EN || A);
`endif
endmodule
