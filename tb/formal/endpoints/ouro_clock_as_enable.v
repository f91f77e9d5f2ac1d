// For Yosys's techmap: a flip-flop that acts in each step in which its clock input is high.
(* techmap_celltype = "$_DFF_P_" *)
module ouro_clock_as_enable (input C, input D, output Q);
  \$_FF_ _TECHMAP_REPLACE_ (.D(C ? D : Q), .Q(Q));
endmodule
