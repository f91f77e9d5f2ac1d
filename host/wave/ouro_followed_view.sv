// The flits of the followed message that one router shows in this cycle, on its links and at its taps.
// verilator lint_off UNUSEDSIGNAL
// verilator lint_off DECLFILENAME

module ouro_followed_ports (
    // verilator tracing_off
    input logic [23:0] kinds_i  // four bits a port
    // verilator tracing_on
);
  typedef enum logic [2:0] {idle, body = 3'b100, tail, head, single} kind_e;  // {valid, head, tail}
  kind_e x_plus, x_minus, y_plus, y_minus, z_plus, z_minus;
  assign x_plus  = kind_e'(kinds_i[0+:3]);
  assign x_minus = kind_e'(kinds_i[4+:3]);
  assign y_plus  = kind_e'(kinds_i[8+:3]);
  assign y_minus = kind_e'(kinds_i[12+:3]);
  assign z_plus  = kind_e'(kinds_i[16+:3]);
  assign z_minus = kind_e'(kinds_i[20+:3]);
endmodule

module ouro_followed_view (
    // verilator tracing_off
    input logic [23:0] out_i, tap_i
    // verilator tracing_on
);
  ouro_followed_ports out (.kinds_i(out_i));
  ouro_followed_ports tap (.kinds_i(tap_i));
endmodule
