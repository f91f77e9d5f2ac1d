// Takes the place of each assertion, so that a search of two cycles from any state is a whole proof by induction.
//
// All assertions are taken to hold in the first cycle, as they trivially do if it resets; none may then be violated in
// the second. With FROM_RESET the first cycle always resets, so a violation in any later cycle is a true fault.
module ouro_obligation (
    input logic A,   // the ports of Yosys's $assert cell
    input logic EN   // low in a reset
);
  (* keep, violation *) logic violated;
  assign violated = EN && !A && !$initstate;

`ifdef FROM_RESET
  always_comb assume (!$initstate || !EN);
`else
  always_comb assume (!$initstate || !EN || A);
`endif
endmodule
